#nullable enable

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>
    /// Plays a battle's trees one after another, on a clock that you move. Its events are raised, and its
    /// tasks are completed, inside <see cref="Advance"/>, in the order of the walk. Use it on one thread.
    /// </summary>
    public sealed class BattleAnimator : IDisposable
    {
        private readonly Owned _handle;
        private readonly Battle _battle;
        private readonly Waits _waits = new Waits();

        // Markers, sounds and moments that are yet to be told. A handler may call back, and the order must hold.
        private readonly Queue<Action> _pending = new Queue<Action>();
        private bool _isTelling;
        private double _spareMs;
        private int _treesEnded;

        internal BattleAnimator(Owned handle, Battle battle) => (_handle, _battle) = (handle, battle);

        public event Action<Marker>? MarkerPassed;

        /// <summary>Start it now, and play it once.</summary>
        public event Action<Sound>? SoundPlayed;

        /// <summary>On the clock, which stops at the end of the last tree. While a marker is told, its moment.</summary>
        public long NowMs { get; private set; }

        /// <summary>Whether a tree has yet to end.</summary>
        public bool IsBusy => _treesEnded < _battle.TreeCount();

        /// <summary>The loop that should be playing. Null is silence.</summary>
        public Sound? Music { get; private set; }

        public Sound? Ambience { get; private set; }

        /// <summary>Moves the clock. Call it on every frame, and scale the time for another speed.</summary>
        public void Advance(double elapsedMs)
        {
            if (!(elapsedMs >= 0))
            {
                throw new ArgumentOutOfRangeException(nameof(elapsedMs), elapsedMs, "the clock moves by 0 ms or more");
            }
            _spareMs += Math.Min(elapsedMs, int.MaxValue);
            long whole = (long)_spareMs;
            _spareMs -= whole;
            Check(cardtree_animator_advance(_handle, whole, out Owned owned));
            (Music, Ambience) = owned.Take((Tick tick) => Queue(tick));
            Tell();
        }

        /// <summary>Jumps to a time on the clock, back or forth, with no markers. Tasks that it passes are completed.</summary>
        public void Seek(long timeMs)
        {
            Check(cardtree_animator_seek(_handle, timeMs));
            _pending.Clear();
            Advance(0);
        }

        /// <summary>Jumps to the end of the last tree.</summary>
        public void Skip() => Seek(long.MaxValue);

        /// <summary>The state as the animation has shown it so far. Draw from this.</summary>
        public Snapshot Shown()
        {
            Check(cardtree_animator_shown(_handle, out Owned json));
            return new Snapshot(json.TakeJson());
        }

        /// <summary>A tree with its times, as in <c>cardtree timeline --json</c>.</summary>
        public Json TimedTree(int tree, string? language = null)
        {
            Check(cardtree_animator_tree(_handle, tree, Utf8(language), out Owned json));
            return json.TakeJson();
        }

        public DrawList Draw(string? language = null, DrawOptions options = DrawOptions.None)
        {
            Check(cardtree_animator_draw(_handle, Utf8(language), (int)options, out Owned list));
            return list.Take((DrawList.Raw raw) => new DrawList(raw));
        }

        /// <summary>The tree's next marker that matches, or null if the tree ends or is skipped first.</summary>
        public Task<Marker?> NextMarker(int tree, Func<Marker, bool> match, CancellationToken cancel = default)
        {
            _ = match ?? throw new ArgumentNullException(nameof(match));
            return Wait(() => _treesEnded > tree, marker => marker.Tree == tree && match(marker), cancel);
        }

        /// <summary>The start of the tree's next part of that name, or null if the tree ends or is skipped first.</summary>
        public Task<Marker?> PartStarted(int tree, string name, CancellationToken cancel = default) =>
            NextMarker(tree, marker => marker.Kind == MarkerKind.PartStart && marker.Part == name, cancel);

        /// <summary>The end of the marker's part or node. With null, as for a part that never came, it is complete.</summary>
        public Task Ended(Marker? marker, CancellationToken cancel = default) =>
            Wait(() => marker == null || NowMs >= marker.EndMs, _ => false, cancel);

        /// <summary>The end of a tree. Tree 0 is the battle's start, and tree n its nth command.</summary>
        public Task TreeEnded(int tree, CancellationToken cancel = default) =>
            Wait(() => _treesEnded > tree, _ => false, cancel);

        /// <summary>Cancels the tasks that are still waiting.</summary>
        public void Dispose()
        {
            _handle.Dispose();
            _pending.Clear();
            _waits.CancelAll();
        }

        private Task<Marker?> Wait(Func<bool> isOver, Func<Marker, bool> match, CancellationToken cancel) =>
            _handle.IsClosed ? throw new ObjectDisposedException(nameof(BattleAnimator)) : _waits.Add(isOver, match, cancel);

        private (Sound? Music, Sound? Ambience) Queue(Tick tick)
        {
            foreach (Marker marker in List(tick.Markers, tick.MarkerCount, (Marker.Raw raw) => new Marker(raw)))
            {
                _pending.Enqueue(() => Reach(marker.AtMs, marker.Tree));
                _pending.Enqueue(() => MarkerPassed?.Invoke(marker));
                _pending.Enqueue(() => _waits.Complete(marker));
            }
            foreach (Sound sound in List(tick.Sounds, tick.SoundCount, (Sound.Raw raw) => new Sound(raw)))
            {
                _pending.Enqueue(() => SoundPlayed?.Invoke(sound));
            }
            _pending.Enqueue(() => Reach(tick.NowMs, tick.TreesEnded));
            return (Sound.OrNull(tick.Music), Sound.OrNull(tick.Ambience));
        }

        private void Reach(long timeMs, int treesEnded)
        {
            (NowMs, _treesEnded) = (timeMs, treesEnded);
            _waits.Complete(null);
        }

        // If a handler throws, the rest is told by the next Advance.
        private void Tell()
        {
            if (_isTelling)
            {
                return;
            }
            _isTelling = true;
            try
            {
                while (_pending.TryDequeue(out Action next))
                {
                    next();
                }
            }
            finally
            {
                _isTelling = false;
            }
        }
    }
}
