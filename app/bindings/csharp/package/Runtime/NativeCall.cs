#nullable enable

using System;
using System.Runtime.InteropServices;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>One resolving of a native action. Use it on the action's thread, until the action returns.</summary>
    public sealed class NativeCall
    {
        private readonly NativeAction _action;
        private readonly IntPtr _handle;
        private readonly IntPtr _arguments;
        private readonly IntPtr _results;
        private bool _hasEnded;

        internal NativeCall(NativeAction action, IntPtr handle, IntPtr source, IntPtr target, IntPtr arguments, IntPtr results)
        {
            _action = action;
            _handle = handle;
            _arguments = arguments;
            _results = results;
            Source = Marshal.PtrToStringUTF8(source);
            Target = Marshal.PtrToStringUTF8(target);
        }

        /// <summary>A unit such as "hero 0", or null.</summary>
        public string? Source { get; }

        public string? Target { get; }

        public int Argument(string name) => Marshal.ReadInt32(Live(_arguments), OffsetOf(name, _action.Parameters));

        public void SetResult(string name, int value) => Marshal.WriteInt32(Live(_results), OffsetOf(name, _action.Results), value);

        /// <summary>A unit's "hp", "max_hp" or "block", or one of its variables or statuses.</summary>
        public int Read(string unit, string field)
        {
            Check(cardtree_call_read(Live(_handle), Utf8(unit), Utf8(field), out int value));
            return value;
        }

        /// <summary>A number from 0 to <paramref name="bound"/> - 1, from the battle's own generator.</summary>
        public int Roll(int bound)
        {
            Check(cardtree_call_roll(Live(_handle), bound, out int value));
            return value;
        }

        /// <summary>Resolves one of the actions that this one performs. It throws if the command stops there.</summary>
        public void Perform(string action, int amount, string? target = null) =>
            Check(cardtree_call_perform(Live(_handle), Utf8(action), amount, Utf8(target)));

        internal void End() => _hasEnded = true;

        private static int OffsetOf(string name, string[] names)
        {
            int place = Array.IndexOf(names, name);
            return place >= 0 ? place * sizeof(int) : throw new ArgumentException($"the action did not declare '{name}'", nameof(name));
        }

        private IntPtr Live(IntPtr pointer) => _hasEnded ? throw new ObjectDisposedException(nameof(NativeCall)) : pointer;
    }
}
