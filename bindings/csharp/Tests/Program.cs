using System;
using System.Linq;
using System.Reflection;
using FpSim;

namespace Tests
{
    /// <summary>
    /// <c>Tests VECTORS</c> runs every public method of every class whose name ends in <c>Tests</c>. The file is what the
    /// <c>vectors</c> program of <c>bindings/rust</c> prints.
    /// </summary>
    internal static class Program
    {
        public static string Vectors { get; private set; } = "";

        private static int Main(string[] args)
        {
            Vectors = args[0];
            var classes = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal));
            var tests = classes.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} C# tests passed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                ulong handles = Library.HandleCount();
                test.Invoke(null, null);
                Check.Equal(handles, Library.HandleCount());
                return true;
            }
            catch (Exception failure)
            {
                Console.Error.WriteLine($"{test.Name}: {failure.InnerException ?? failure}");
                return false;
            }
        }
    }
}
