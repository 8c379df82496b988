#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Cardtree.Native;

namespace Cardtree
{
    public enum MarkerKind
    {
        NodeStart = 0,
        PartStart = 1,
        /// <summary>A change appears in the shown state.</summary>
        Change = 2,
        Cue = 3,
        /// <summary>An action and all of its children have ended.</summary>
        NodeEnd = 4,
    }

    /// <summary>A moment that the clock has passed. Its JSON has the <c>node</c>, and any <c>part</c> or <c>change</c>.</summary>
    public sealed class Marker : JsonForm
    {
        private readonly Raw _raw;

        internal Marker(Raw raw) : base(new Json(Text(raw.Json)))
        {
            _raw = raw;
            Action = Text(raw.Action);
            Part = Text(raw.Part);
        }

        public MarkerKind Kind => _raw.Kind;

        /// <summary>On the animator's clock.</summary>
        public long AtMs => _raw.AtMs;

        /// <summary>When its node or part ends.</summary>
        public long EndMs => _raw.EndMs;

        public int Tree => _raw.Tree;

        /// <summary>The node's place in its tree.</summary>
        public int Node => _raw.Node;

        /// <summary>The part's place in its tree, or the change's. Else 0.</summary>
        public int Index => _raw.Index;

        /// <summary>Such as "std:attack".</summary>
        public string Action { get; }

        /// <summary>For a part or a cue, the part's name. Else "".</summary>
        public string Part { get; }

        public string? Source => Json["node"]["source"].AsStringOrNull();

        public IReadOnlyList<string> Targets => Json["node"]["targets"].AsStrings();

        /// <summary>The <c>data</c> that the pack gave the part.</summary>
        public Json Data => Json["part"]["data"];

        [StructLayout(LayoutKind.Sequential)]
        internal readonly struct Raw
        {
            public readonly long AtMs, EndMs;
            public readonly MarkerKind Kind;
            public readonly int Tree, Node, Index;
            public readonly IntPtr Action, Part, Json;
        }
    }

    public sealed class Sound
    {
        private readonly Raw _raw;

        internal Sound(Raw raw)
        {
            _raw = raw;
            File = Text(raw.File);
        }

        /// <summary>The path of a WAV or Ogg Vorbis file.</summary>
        public string File { get; }

        public float Volume => _raw.Volume;

        public float Pitch => _raw.Pitch;

        /// <summary>From -1 at the left to 1 at the right.</summary>
        public float Pan => _raw.Pan;

        /// <summary>For a loop, how long it takes to replace the one before it.</summary>
        public int FadeMs => _raw.FadeMs;

        internal static unsafe Sound? OrNull(IntPtr raw) => raw == IntPtr.Zero ? null : new Sound(*(Raw*)raw);

        [StructLayout(LayoutKind.Sequential)]
        internal readonly struct Raw
        {
            public readonly IntPtr File;
            public readonly float Volume, Pitch, Pan;
            public readonly int FadeMs;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    internal readonly struct Tick
    {
        public readonly long NowMs, EndMs;
        public readonly int Trees, TreesEnded, MarkerCount, SoundCount;
        public readonly IntPtr Markers, Sounds, Music, Ambience;
    }
}
