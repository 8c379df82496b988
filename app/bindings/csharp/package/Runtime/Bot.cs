#nullable enable

using System;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>Picks commands.</summary>
    public sealed class Bot : IDisposable
    {
        private readonly Owned _handle;

        /// <param name="kind">"random", "greedy", "learned" or "search".</param>
        /// <param name="seed">For the bot's own rolls.</param>
        /// <param name="options">A JSON object with any of playouts, enemy_bot, training and training_seed.</param>
        public Bot(string kind, ulong seed = 0, string? options = null)
        {
            CheckVersion();
            Check(cardtree_bot_new(Utf8(kind), Utf8(options), seed, out _handle));
        }

        /// <summary>
        /// The next command, or null if the viewer cannot act or the bot gives up. "learned" and "search"
        /// first train for some seconds, so ask those on another thread.
        /// </summary>
        public string? Decide(Battle battle, int viewer = Viewer.WholeBattle)
        {
            _ = battle ?? throw new ArgumentNullException(nameof(battle));
            Check(cardtree_bot_decide(_handle, battle.Handle, viewer, out Owned command));
            string text = command.TakeText();
            return text.Length > 0 ? text : null;
        }

        public void Dispose() => _handle.Dispose();
    }
}
