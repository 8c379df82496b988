#nullable enable

using System;
using System.Threading.Tasks;

namespace Cardtree.Samples
{
    public static class PlayBattle
    {
        /// <summary>Plays the sample battle's first card. A game would call Advance once on each frame.</summary>
        public static void Run(string dataFolder, Action<string> say)
        {
            using Content content = Content.Load(dataFolder);
            using Battle battle = content.Start("sample", seed: 0);
            using BattleAnimator animator = battle.Animate();

            Task turn = Slash(battle, animator, say);
            while (!turn.IsCompleted)
            {
                animator.Advance(1000.0 / 60);
            }
            turn.GetAwaiter().GetResult();
        }

        private static async Task Slash(Battle battle, BattleAnimator animator, Action<string> say)
        {
            int tree = battle.Apply("play slash 0").Number;

            Marker? strike = await animator.PartStarted(tree, "strike");
            say($"{strike?.Source} swings. The lancer has {animator.Shown().Enemies[0].Hp} hp.");

            await animator.Ended(strike);
            say($"The blow has landed: {animator.Shown().Enemies[0].Hp} hp.");

            await animator.TreeEnded(tree);
            say($"So has the relic's: {animator.Shown().Enemies[0].Hp} hp.");
        }
    }
}
