#nullable enable

using System;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>Loaded packs, with their texts and art. It never changes.</summary>
    public sealed class Content : IDisposable
    {
        private readonly Owned _handle;

        internal Content(Owned handle) => _handle = handle;

        /// <summary>Loads <c>std</c> from the data folder, and then these folders; with none, <c>sample</c>.</summary>
        public static Content Load(string dataFolder, params string[] packs)
        {
            using var loader = new Loader(dataFolder);
            foreach (string pack in packs ?? throw new ArgumentNullException(nameof(packs)))
            {
                loader.AddFolder(pack);
            }
            return loader.Load();
        }

        /// <summary>The <c>packs</c>, <c>languages</c> and <c>warnings</c>, and in <c>ids</c> the full ids of each section.</summary>
        public Json Info()
        {
            Check(cardtree_content_info(_handle, out Owned json));
            return json.TakeJson();
        }

        /// <summary>A definition outside any battle. The section is a key of a pack, such as "cards".</summary>
        public Description Describe(string section, string id, string? language = null)
        {
            Check(cardtree_content_describe(_handle, Utf8(section), Utf8(id), Utf8(language), out Owned json));
            return new Description(json.TakeJson());
        }

        /// <summary>
        /// Starts a battle, a run or a gauntlet. The overrides are a JSON object whose keys replace its own.
        /// </summary>
        public Battle Start(string id, ulong seed, string? overrides = null)
        {
            Check(cardtree_battle_start(_handle, Utf8(id), Utf8(overrides), seed, out Owned battle));
            return new Battle(battle);
        }

        /// <summary>Plays the first commands of a replay or a save, or all. It throws if a hash differs.</summary>
        public Battle LoadReplay(string text, int? commands = null)
        {
            Check(cardtree_battle_load(_handle, Utf8(text), commands ?? -1, out Owned battle));
            return new Battle(battle);
        }

        /// <summary>The number of a definition's picture or icon, or 0. The section "icons" gives any icon.</summary>
        public int Art(string section, string id)
        {
            Check(cardtree_content_art(_handle, Utf8(section), Utf8(id), out int texture));
            return texture;
        }

        /// <summary>Decodes a texture. A number always means the same in this content, so upload each once.</summary>
        public StageTexture Texture(int number)
        {
            Check(cardtree_content_texture(_handle, number, out Owned texture));
            return texture.Take((StageTexture.Raw raw) => new StageTexture(raw));
        }

        public void Dispose() => _handle.Dispose();
    }
}
