#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>IL2CPP knows this attribute by its name, and then lets C call the method.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>A native action, which the library keeps alive through a GCHandle.</summary>
    internal sealed class NativeAction
    {
        // Static methods are all that IL2CPP can pass to C, and these fields keep their delegates alive.
        private static readonly ActionCallback RunCallback = Run;
        private static readonly ReleaseCallback FreeCallback = Free;

        private readonly Action<NativeCall> _run;

        public NativeAction(Action<NativeCall> run, IEnumerable<string>? parameters, IEnumerable<string>? results)
        {
            _run = run;
            Parameters = parameters?.ToArray() ?? Array.Empty<string>();
            Results = results?.ToArray() ?? Array.Empty<string>();
        }

        public string[] Parameters { get; }

        public string[] Results { get; }

        public void Register(Owned loader, string id, IEnumerable<string>? performs)
        {
            string declaration = $"{{\"id\": {Json.Quote(id)}, \"params\": {Names(Parameters)}, "
                + $"\"results\": {Names(Results)}, \"performs\": {Names(performs ?? Array.Empty<string>())}}}";
            var user = GCHandle.Alloc(this);
            try
            {
                Check(cardtree_loader_add_action(loader, Utf8(declaration), RunCallback, GCHandle.ToIntPtr(user), FreeCallback));
            }
            catch
            {
                user.Free();
                throw;
            }
        }

        private static string Names(IEnumerable<string> names) => $"[{string.Join(", ", names.Select(Json.Quote))}]";

        [MonoPInvokeCallback(typeof(ActionCallback))]
        private static void Run(IntPtr user, IntPtr handle, IntPtr source, IntPtr target, IntPtr arguments, IntPtr results)
        {
            NativeCall? call = null;
            try
            {
                var action = (NativeAction)GCHandle.FromIntPtr(user).Target;
                call = new NativeCall(action, handle, source, target, arguments, results);
                action._run(call);
            }
            catch (Exception error)
            {
                // No exception may pass through C.
                _ = cardtree_call_fail(handle, Utf8($"{error.GetType().Name}: {error.Message}".Replace('\0', ' ')));
            }
            call?.End();
        }

        [MonoPInvokeCallback(typeof(ReleaseCallback))]
        private static void Free(IntPtr user) => GCHandle.FromIntPtr(user).Free();
    }
}
