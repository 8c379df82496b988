#nullable enable

using System;
using System.Collections.Generic;
using System.Drawing;
using System.Numerics;
using System.Runtime.InteropServices;
using static Cardtree.Native;

// Positions are in pixels of the stage, from its top left. A colour is red, green, blue and alpha,
// each from 0 to 1. The names differ from UnityEngine's, so that a file can use both namespaces.
namespace Cardtree
{
    [Flags]
    public enum DrawOptions
    {
        None = 0,
        /// <summary>No camera moves, flashes, particles or travel.</summary>
        ReducedMotion = 1,
        /// <summary>For the player of the enemies' seat in a duel.</summary>
        EnemiesLeft = 2,
    }

    /// <summary>From the back. Your bars and hand go under <see cref="Top"/>.</summary>
    public enum StageLayer
    {
        Background = 0,
        Back = 1,
        Units = 2,
        Front = 3,
        Top = 4,
    }

    /// <summary>One picture of the stage.</summary>
    public sealed class DrawList
    {
        public const int Width = 1280;
        public const int Height = 720;

        internal DrawList(Raw raw)
        {
            Sprites = List(raw.Sprites, raw.SpriteCount, (StageSprite sprite) => sprite);
            Texts = List(raw.Texts, raw.TextCount, (StageText.Raw text) => new StageText(text));
            Units = List(raw.Units, raw.UnitCount, (StagePlace.Raw place) => new StagePlace(place));
            Tiles = List(raw.Tiles, raw.TileCount, (StagePlace.Raw place) => new StagePlace(place));
            IsMoving = raw.Moving != 0;
        }

        /// <summary>From the back.</summary>
        public IReadOnlyList<StageSprite> Sprites { get; }

        public IReadOnlyList<StageText> Texts { get; }

        public IReadOnlyList<StagePlace> Units { get; }

        public IReadOnlyList<StagePlace> Tiles { get; }

        /// <summary>False once nothing but idle loops would change the picture.</summary>
        public bool IsMoving { get; }

        [StructLayout(LayoutKind.Sequential)]
        internal readonly struct Raw
        {
            public readonly int SpriteCount, TextCount, UnitCount, TileCount;
            public readonly IntPtr Sprites, Texts, Units, Tiles;
            public readonly int Moving;
        }
    }

    /// <summary>One whole texture, stretched over a parallelogram.</summary>
    [StructLayout(LayoutKind.Sequential)]
#pragma warning disable CA1051 // The fields are those of the C struct.
    public readonly struct StageSprite
    {
        /// <summary>Where that corner of the texture goes.</summary>
        public readonly Vector2 TopLeft, TopRight, BottomRight, BottomLeft;

        /// <summary>Multiplies each pixel, its alpha too.</summary>
        public readonly Vector4 Tint;

        /// <summary>Each pixel's colour is then mixed towards this, as far as its alpha says.</summary>
        public readonly Vector4 Flash;

        /// <summary>For <see cref="Content.Texture"/>.</summary>
        public readonly int Texture;

        public readonly StageLayer Layer;
        private readonly int _additive;

        /// <summary>It adds its light to what is behind it.</summary>
        public bool IsAdditive => _additive != 0;
    }
#pragma warning restore CA1051

    /// <summary>A popup. Draw it over all sprites, with a dark outline.</summary>
    public sealed class StageText
    {
        private readonly Raw _raw;

        internal StageText(Raw raw)
        {
            _raw = raw;
            Text = Native.Text(raw.Text);
        }

        public string Text { get; }

        public Vector2 Center => _raw.Center;

        public Vector4 Color => _raw.Color;

        /// <summary>The height of its line.</summary>
        public float Size => _raw.Size;

        /// <summary>A texture to draw before it, <see cref="Size"/> on each side; or 0.</summary>
        public int Icon => _raw.Icon;

        [StructLayout(LayoutKind.Sequential)]
        internal readonly struct Raw
        {
            public readonly IntPtr Text;
            public readonly Vector2 Center;
            public readonly Vector4 Color;
            public readonly float Size;
            public readonly int Icon;
        }
    }

    /// <summary>Where a unit or a tile is, for your own bars and hit tests.</summary>
    public sealed class StagePlace
    {
        private readonly Raw _raw;

        internal StagePlace(Raw raw)
        {
            _raw = raw;
            Target = Text(raw.Target);
        }

        /// <summary>As a command names it: "enemy 0" or "tile:2,3".</summary>
        public string Target { get; }

        /// <summary>A unit's body at rest, or the ground of a tile.</summary>
        public RectangleF Bounds => _raw.Bounds;

        /// <summary>The bounds, with room for an intent and bars.</summary>
        public RectangleF Slot => _raw.Slot;

        /// <summary>A unit's feet now, or the middle of a tile's ground.</summary>
        public Vector2 Position => _raw.Position;

        public float Opacity => _raw.Opacity;

        [StructLayout(LayoutKind.Sequential)]
        internal readonly struct Raw
        {
            public readonly IntPtr Target;
            public readonly RectangleF Bounds, Slot;
            public readonly Vector2 Position;
            public readonly float Opacity;
        }
    }

    /// <summary>One sprite frame, upright and whole.</summary>
    public sealed class StageTexture
    {
        internal StageTexture(Raw raw)
        {
            byte[] rgba = new byte[raw.Width * raw.Height * 4];
            Marshal.Copy(raw.Rgba, rgba, 0, rgba.Length);
            (Width, Height, Rgba, IsSmooth) = (raw.Width, raw.Height, rgba, raw.Smooth != 0);
        }

        public int Width { get; }

        public int Height { get; }

        /// <summary>Rows from the top, four bytes a pixel. Alpha is not premultiplied.</summary>
        public byte[] Rgba { get; }

        /// <summary>False for pixel art, which is drawn with no filtering.</summary>
        public bool IsSmooth { get; }

        [StructLayout(LayoutKind.Sequential)]
        internal readonly struct Raw
        {
            public readonly int Width, Height;
            public readonly IntPtr Rgba;
            public readonly int Smooth;
        }
    }
}
