#nullable enable

using System;
using System.Collections.Generic;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>A list of what to load.</summary>
    public sealed class Loader : IDisposable
    {
        private readonly Owned _handle;

        /// <param name="dataFolder">Holds <c>std</c>. With null, every pack comes from memory, <c>std</c> first.</param>
        public Loader(string? dataFolder)
        {
            CheckVersion();
            Check(cardtree_loader_new(Utf8(dataFolder), out _handle));
        }

        /// <summary>Adds a pack's folder. Folders load after <c>std</c>, in the order given.</summary>
        public Loader AddFolder(string folder)
        {
            Check(cardtree_loader_add_folder(_handle, Utf8(folder)));
            return this;
        }

        /// <summary>
        /// Adds one file of a pack in memory, such as "frost/pack.json". Such a pack has no images or sounds.
        /// </summary>
        public Loader AddFile(string path, byte[] bytes)
        {
            _ = bytes ?? throw new ArgumentNullException(nameof(bytes));
            Check(cardtree_loader_add_file(_handle, Utf8(path), bytes, (UIntPtr)bytes.Length));
            return this;
        }

        /// <summary>
        /// Registers the native action <c>game:id</c>. It must depend on the call alone, since previews,
        /// bots and animators run it too, on whichever thread asks for them. If it throws, its command faults.
        /// </summary>
        public Loader AddAction(
            string id,
            Action<NativeCall> run,
            IEnumerable<string>? parameters = null,
            IEnumerable<string>? results = null,
            IEnumerable<string>? performs = null)
        {
            _ = id ?? throw new ArgumentNullException(nameof(id));
            _ = run ?? throw new ArgumentNullException(nameof(run));
            new NativeAction(run, parameters, results).Register(_handle, id, performs);
            return this;
        }

        /// <summary>Loads and checks the packs. With no folder and no file, it loads <c>std</c> and <c>sample</c>.</summary>
        public Content Load()
        {
            Check(cardtree_content_load(_handle, out Owned content));
            return new Content(content);
        }

        public void Dispose() => _handle.Dispose();
    }
}
