#nullable enable

using System;
using System.Collections.Generic;
using static Cardtree.Native;

namespace Cardtree
{
    /// <summary>A viewer is the number of a seat, from 0, or one of these.</summary>
    public static class Viewer
    {
        public const int Spectator = -1;

        /// <summary>Hides nothing but future draws and rolls, and speaks for every seat.</summary>
        public const int WholeBattle = -2;
    }

    /// <summary>A battle or a run, with its commands so far. Any thread may use it.</summary>
    public sealed class Battle : IDisposable
    {
        private readonly object _applying = new object();
        private int _step;

        internal Battle(Owned handle)
        {
            Handle = handle;
            _step = State().Step;
        }

        internal Owned Handle { get; }

        /// <summary>Carries out a command such as "play slash 0". Animators queue its tree.</summary>
        public ActionTree Apply(string command, int viewer = Viewer.WholeBattle)
        {
            lock (_applying)
            {
                Check(cardtree_battle_apply(Handle, viewer, Utf8(command), out Owned json));
                return new ActionTree(++_step, json.TakeJson());
            }
        }

        public IReadOnlyList<string> LegalCommands(int viewer = Viewer.WholeBattle)
        {
            Check(cardtree_battle_legal(Handle, viewer, out Owned json));
            return json.TakeJson().AsStrings();
        }

        public BattleState State(int viewer = Viewer.WholeBattle)
        {
            Check(cardtree_battle_state(Handle, viewer, out Owned json));
            return new BattleState(json.TakeJson());
        }

        /// <summary>What a card would do now. The command names the copy and the targets so far: "play slash#7".</summary>
        public Preview Preview(string play, int viewer = Viewer.WholeBattle, string? language = null)
        {
            Check(cardtree_battle_preview(Handle, viewer, Utf8(play), Utf8(language), out Owned json));
            return new Preview(json.TakeJson());
        }

        /// <summary>The words for each unit, intent, status and held card, and for a choice.</summary>
        public IReadOnlyList<Caption> Captions(int viewer = Viewer.WholeBattle, string? language = null)
        {
            Check(cardtree_battle_captions(Handle, viewer, Utf8(language), out Owned json));
            return json.TakeJson().AsList(caption => new Caption(caption));
        }

        /// <summary>The text of a replay's file, which holds every secret.</summary>
        public string Save()
        {
            Check(cardtree_battle_save(Handle, out Owned text));
            return text.TakeText();
        }

        /// <summary>A battle that goes on by itself from here, with the same draws and rolls to come.</summary>
        public Battle Copy()
        {
            Check(cardtree_battle_copy(Handle, out Owned copy));
            return new Battle(copy);
        }

        /// <summary>An animator at the battle's start, which follows it from now on.</summary>
        public BattleAnimator Animate(int viewer = Viewer.WholeBattle)
        {
            Check(cardtree_animator_new(Handle, viewer, out Owned animator));
            return new BattleAnimator(animator, this);
        }

        public void Dispose() => Handle.Dispose();

        /// <summary>One for the start, and one for each command.</summary>
        internal int TreeCount()
        {
            lock (_applying)
            {
                return _step + 1;
            }
        }
    }
}
