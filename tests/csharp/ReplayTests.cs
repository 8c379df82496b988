using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using static Cardtree.Tests.Program;

namespace Cardtree.Tests
{
    internal static class ReplayTests
    {
        public static void GiveTheHashesAndMarkersOfCpp()
        {
            string[] lines = File.ReadAllLines("expected.jsonl");
            Expect(lines.Length > 0, "some replays");
            int markers = lines.Sum(line => Play(Json.Parse(line)));
            Console.WriteLine($"csharp: {lines.Length} replays give the hashes and the {markers} markers of C++");
        }

        public static void ASaveAndACopyGoOnByThemselves()
        {
            using Battle battle = Sample.Start("sample", ulong.MaxValue);
            battle.Apply("play slash 0");
            using Battle loaded = Sample.LoadReplay(battle.Save());
            using Battle copy = battle.Copy();
            Same(copy.Apply("end").Number, 2);
            Same(loaded.Apply("end").Number, 2);
            Same(loaded.State().Hash, copy.State().Hash);
            Same(battle.State().Step, 1);
            Same(Json.Parse(battle.Save())["seed"].AsString(), "18446744073709551615");
        }

        private static int Play(Json expected)
        {
            using Battle battle = Sample.LoadReplay(File.ReadAllText(expected["file"].AsString()), 0);
            using BattleAnimator animator = battle.Animate();
            var hashes = new List<string> { battle.State().Hash };
            var markers = new List<string>();
            animator.MarkerPassed += marker => markers.Add($"[{(int)marker.Kind},{marker.AtMs},{marker.Tree},{marker.Node},{marker.Index}]");
            foreach (string command in expected["commands"].AsList(item => item.AsString()))
            {
                battle.Apply(command);
                hashes.Add(battle.State().Hash);
                animator.Advance(100.5);
            }
            while (animator.IsBusy)
            {
                animator.Advance(333.3);
            }
            SameList(hashes, expected["hashes"].AsList(hash => hash.AsString()).ToArray());
            Expect($"[{string.Join(",", markers)}]" == expected["markers"].ToString(), $"the markers of {expected["file"]}");
            return markers.Count;
        }
    }
}
