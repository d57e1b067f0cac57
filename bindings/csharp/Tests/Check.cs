using System;
using System.Collections.Generic;
using FpSim;

namespace Tests
{
    internal static class Check
    {
        public static void That(bool holds, string claim)
        {
            if (!holds) throw new InvalidOperationException($"It is not so that {claim}.");
        }

        public static void Equal<T>(T expected, T found) =>
            That(EqualityComparer<T>.Default.Equals(expected, found), $"{found} is {expected}");

        public static void Near(Fp expected, Fp found, Fp tolerance) =>
            That(Fp.Abs(found - expected) <= tolerance, $"{found} is within {tolerance} of {expected}");

        public static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                That(thrown.Message.Contains(words, StringComparison.Ordinal), $"'{thrown.Message}' has '{words}'");
                return thrown;
            }
            throw new InvalidOperationException($"No {typeof(T).Name} with '{words}' was thrown.");
        }

        public static void Fails(Status status, string words, Action action) => Equal(status, Throws<FpException>(words, action).Status);
    }
}
