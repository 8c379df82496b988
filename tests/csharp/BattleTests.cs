using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using static Cardtree.Tests.Program;

namespace Cardtree.Tests
{
    internal static class BattleTests
    {
        public static void GivesStatePreviewsAndWords()
        {
            using Battle battle = Sample.Start("sample", 0);
            BattleState state = battle.State();
            UnitState hero = state.Heroes[0];
            Same((state.Result, state.Turn, state.Step, state.NextSeat), ("ongoing", 1, 0, 0));
            Same((hero.Unit, hero.Id, hero.Hp, hero.MaxHp, hero.IsDead, hero.Variable("energy")), ("hero 0", "tallow", 72, 72, false, 3));
            int number = hero.Copies("hand")[0];
            CardState card = state.Cards[number];
            Same((card.Id, card.FullId, card.Section, card.Zone), ("slash", "sample:slash", "cards", "hand"));

            Preview preview = battle.Preview($"play slash#{number}");
            Same((preview.Name, preview.Text, preview.Cost, preview.Refusal), ("Slash", "Deal 8 damage.", 1, null));
            SameList(preview.NextTargets, "enemy 0", "enemy 1");
            SameList(battle.Preview($"play slash#{number} enemy 1").Targets, "enemy 1");
            Expect(battle.LegalCommands().Contains("end"), "end is legal");
            Same(battle.Captions().First(caption => caption.Kind == "intent" && caption.Unit == "enemy 0").Name, "Jab");
            Same(Sample.Describe("heroes", "tallow", "ko").Name, "탤로");
            Expect(Sample.Info()["languages"].AsList(code => code.AsString()).Contains("ja"), "Japanese");

            Same(battle.Apply("play buckler_up").Json["children"][0]["action"].AsString(), "play_card");
            battle.Apply("play lamp_oil 1");
            Same(battle.State().Heroes[0].Block, 6);
            Same(battle.State().Enemies[1].Statuses["scorch"], 8);
        }

        public static void ASpectatorCannotAct()
        {
            using Battle battle = Sample.Start("sample", 0);
            using var bot = new Bot("random");
            Same(battle.LegalCommands(Viewer.Spectator).Count, 0);
            Same(bot.Decide(battle, Viewer.Spectator), null);
        }

        public static void BotsWinOnOtherThreads()
        {
            Parallel.For(0, 4, seed =>
            {
                using Battle battle = Sample.Start("sample", (ulong)seed, "{\"heroes\": [\"vesper\"]}");
                using var bot = new Bot("greedy");
                while (bot.Decide(battle) is string command)
                {
                    battle.Apply(command);
                }
                Same((battle.State().Result, battle.State().Heroes[0].Id), ("win", "vesper"));
            });
        }

        public static void AFailureThrowsWithItsCause()
        {
            using Battle battle = Sample.Start("sample", 0);
            Fails(Status.Refused, "kindle", () => battle.Apply("play kindle"));
            Fails(Status.BadInput, "춤", () => battle.Apply("춤"));
            Fails(Status.Misuse, "NUL", () => battle.Apply("end\0 and more"));
            Fails(Status.Misuse, "command", () => battle.Apply(null!));
            Fails(Status.Misuse, "viewer", () => battle.State(9));
            Fails(Status.BadInput, "sampel", () => Sample.Start("sampel", 0));
            Fails(Status.BadInput, "nowhere", () => Content.Load(Data, "nowhere"));
            Same(battle.Apply("end").Number, 1);
        }

        public static void HandlesGoInAnyOrder()
        {
            Content content = Content.Load(Data);
            Battle battle = content.Start("sample", 0);
            using BattleAnimator animator = battle.Animate();
            content.Dispose();
            battle.Apply("play slash 0");
            battle.Dispose();
            battle.Dispose();
            Throws<ObjectDisposedException>(() => battle.State());
            animator.Skip();
            Same(animator.Shown().Enemies[0].Hp, 27);
        }

        public static void LoadsPacksFromMemory()
        {
            using var loader = new Loader(null);
            foreach (string pack in new[] { "std", "sample" })
            {
                foreach (string file in Directory.GetFiles($"{Data}/{pack}", "*", SearchOption.AllDirectories))
                {
                    loader.AddFile(Path.GetRelativePath(Data, file), File.ReadAllBytes(file));
                }
            }
            using Content content = loader.Load();
            using Battle fromMemory = content.Start("sample", 3);
            using Battle fromFolders = Sample.Start("sample", 3);
            Same(fromMemory.State().Hash, fromFolders.State().Hash);
        }

        public static void JsonKeepsAnyText()
        {
            var json = Json.Parse("{\"a b\": [\" \", \"\", \"<&\\u001b\\r\\n\\\"😀\"], \"\": -1.5e2, \"item\": true, \"0\": null, \"e\": [{}, []]}");
            foreach (Json read in new[] { json, Json.Parse(json.ToString()) })
            {
                SameList(read["a b"].AsList(item => item.AsString()), " ", "", "<&\u001b\r\n\"😀");
                SameList(read.AsDictionary(value => value.IsNull).Keys, "a b", "", "item", "0", "e");
                Same((read[""].AsDouble(), read["item"].AsBool(), read["missing"][3]["deeper"].IsNull), (-150.0, true, true));
            }
            Throws<InvalidCastException>(() => json["item"].AsInt());
        }
    }
}
