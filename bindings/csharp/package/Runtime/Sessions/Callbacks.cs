#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace FpSim
{
    /// <summary>
    /// The way from the native library back into a session's or a server's game. The entry points are static, as
    /// ahead-of-time compilers require, and no exception leaves them.
    /// </summary>
    internal sealed unsafe class Callbacks
    {
        // The fields keep the delegates alive for as long as the library has their addresses.
        private static readonly StartFunction StartDelegate = OnStart;
        private static readonly TickFunction TickDelegate = OnTick;
        private static readonly ReleaseFunction ReleaseDelegate = OnRelease;
        private static readonly ControlsFunction ControlsDelegate = OnControls;

        internal static readonly IntPtr Start = Marshal.GetFunctionPointerForDelegate(StartDelegate);
        internal static readonly IntPtr Tick = Marshal.GetFunctionPointerForDelegate(TickDelegate);
        internal static readonly IntPtr Release = Marshal.GetFunctionPointerForDelegate(ReleaseDelegate);
        internal static readonly IntPtr Controls = Marshal.GetFunctionPointerForDelegate(ControlsDelegate);

        private readonly Func<Arena, Setup, IGame> _start;
        private GCHandle _self;
        private Exception? _fault;

        internal Callbacks(Func<Arena, Setup, IGame> start, DeclaredTypes types)
        {
            (_start, Types) = (start, types);
            _self = GCHandle.Alloc(this);
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status StartFunction(IntPtr context, Arena arena, NativeSetup* setup, IntPtr* instance);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status TickFunction(IntPtr instance, Arena arena, NativeTick tick);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseFunction(IntPtr instance);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate Status ControlsFunction(IntPtr context, NativePrompt* prompt, void* input);

        internal IntPtr Context => GCHandle.ToIntPtr(_self);

        internal bool IsFree => !_self.IsAllocated;

        internal DeclaredTypes Types { get; }

        /// <summary>A session's game, once it is known. The session cannot be asked for it during a prompt.</summary>
        internal IGame? Game { get; set; }

        /// <summary>Answers the prompts of the running update.</summary>
        internal InputWriter? Writer { get; set; }

        /// <summary>The first exception of a callback that has not been thrown on.</summary>
        internal Exception? Fault => Volatile.Read(ref _fault);

        internal static IGame GameOf(IntPtr instance) => Target<Instance>(instance).Game;

        internal void ThrowFault()
        {
            if (Interlocked.Exchange(ref _fault, null) is Exception fault) ExceptionDispatchInfo.Throw(fault);
        }

        /// <summary>Call it once the library can no longer call back.</summary>
        internal void Free()
        {
            if (_self.IsAllocated) _self.Free();
        }

        private static T Target<T>(IntPtr handle) => (T)GCHandle.FromIntPtr(handle).Target!;

        private Status Fail(Exception fault)
        {
            Interlocked.CompareExchange(ref _fault, fault, null);
            return Status.Callback;
        }

        [MonoPInvokeCallback(typeof(StartFunction))]
        private static Status OnStart(IntPtr context, Arena arena, NativeSetup* setup, IntPtr* instance)
        {
            var callbacks = Target<Callbacks>(context);
            try
            {
                var game = callbacks._start(arena, new Setup(*setup, callbacks.Types.Config))
                    ?? throw new InvalidOperationException("The game's start returned null.");
                *instance = GCHandle.ToIntPtr(GCHandle.Alloc(new Instance(game, callbacks)));
                return Status.Ok;
            }
            catch (Exception fault)
            {
                return callbacks.Fail(fault);
            }
        }

        [MonoPInvokeCallback(typeof(TickFunction))]
        private static Status OnTick(IntPtr instance, Arena arena, NativeTick tick)
        {
            var started = Target<Instance>(instance);
            try
            {
                started.Game.Tick(arena, new Tick(tick, started.Callbacks.Types));
                return Status.Ok;
            }
            catch (Exception fault)
            {
                return started.Callbacks.Fail(fault);
            }
        }

        [MonoPInvokeCallback(typeof(ReleaseFunction))]
        private static void OnRelease(IntPtr instance) => GCHandle.FromIntPtr(instance).Free();

        [MonoPInvokeCallback(typeof(ControlsFunction))]
        private static Status OnControls(IntPtr context, NativePrompt* prompt, void* input)
        {
            var callbacks = Target<Callbacks>(context);
            try
            {
                callbacks.Game ??= GameOf(prompt->Instance);
                callbacks.Writer!.Write(new Prompt(*prompt), input);
                return Status.Ok;
            }
            catch (Exception fault)
            {
                return callbacks.Fail(fault);
            }
        }

        private sealed class Instance
        {
            internal Instance(IGame game, Callbacks callbacks) => (Game, Callbacks) = (game, callbacks);

            internal IGame Game { get; }

            internal Callbacks Callbacks { get; }
        }

        /// <summary>IL2CPP and Mono look for this attribute by its name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }

    /// <summary>Lets a static callback reach controls of any type of input.</summary>
    internal abstract unsafe class InputWriter
    {
        internal abstract void Write(Prompt prompt, void* input);
    }

    internal sealed unsafe class InputWriter<T> : InputWriter where T : unmanaged
    {
        internal Controls<T>? Controls { get; set; }

        internal override void Write(Prompt prompt, void* input) => *(T*)input = Controls!(prompt);
    }
}
