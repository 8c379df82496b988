using System;
using System.Linq;
using static Cardtree.Tests.Program;

namespace Cardtree.Tests
{
    internal static class NativeActionTests
    {
        public static void RollsPerformsAndGivesResults()
        {
            NativeCall? kept = null;
            using Battle battle = Start(call =>
            {
                kept = call;
                int before = call.Read(call.Target!, "hp");
                for (int die = 0; die < call.Argument("dice"); die++)
                {
                    call.Perform("attack", 1 + call.Roll(6), call.Target);
                }
                call.SetResult("pips", before - call.Read(call.Target!, "hp"));
            });
            Collect();
            Json roll = battle.Apply("play gamble").Json["children"][0]["children"][0]["children"][0];
            Same(roll["children"].AsList(attack => attack).Count, 2);
            Same(roll["results"]["pips"].AsInt(), 30 - battle.State().Enemies[0].Hp);
            Same(kept!.Source, "hero 0");
            Throws<ObjectDisposedException>(() => kept.SetResult("pips", 1));
        }

        public static void AnExceptionFaultsTheCommand()
        {
            using Battle battle = Start(call => call.Argument("sides"));
            string hash = battle.State().Hash;
            Fails(Status.Fault, "did not declare 'sides'", () => battle.Apply("play gamble"));
            Same(battle.State().Hash, hash);
        }

        public static void TheCollectorFreesWhatIsNotDisposed()
        {
            // Mono takes any stale word of a stack for a reference, so a few may stay.
            WeakReference[] actions = Enumerable.Range(0, 20).Select(_ => Abandon()).ToArray();
            for (int round = 0; round < 5; round++)
            {
                Collect();
            }
            Expect(actions.Count(action => action.IsAlive) < actions.Length / 2, "the actions are let go");
        }

        private static WeakReference Abandon()
        {
            var state = new object();
            Start(_ => GC.KeepAlive(state)).Apply("play gamble");
            return new WeakReference(state);
        }

        private static Battle Start(Action<NativeCall> rollDice)
        {
            using var loader = new Loader(Data);
            loader.AddFolder("dice").AddAction("roll_dice", rollDice, new[] { "dice" }, new[] { "pips" }, new[] { "attack" });
            using Content content = loader.Load();
            return content.Start("table", 7);
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
