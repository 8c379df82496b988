using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using static Cardtree.Tests.Program;

namespace Cardtree.Tests
{
    internal static class AnimatorTests
    {
        public static void PartsAreAwaitedInOrderWithinOneLongFrame() => AfterSlash(animator =>
        {
            var heard = new List<string>();
            long start = animator.NowMs;
            async Task Follow()
            {
                foreach (string name in new[] { "approach", "strike", "sting", "no_such_part" })
                {
                    Marker? part = await animator.PartStarted(1, name);
                    heard.Add($"{part?.Part} {part?.AtMs - start} {part?.Source} {part?.Targets[0]}");
                }
            }
            Task task = Follow();
            animator.Advance(10_000);
            Expect(task.IsCompletedSuccessfully, "it has finished");
            SameList(heard, "approach 0 hero 0 enemy 0", "strike 255 hero 0 enemy 0", "sting 757 hero 0 enemy 0", "   ");
        });

        public static void APartAndATreeEndOnTime() => AfterSlash(animator =>
        {
            Task<Marker?> approach = animator.PartStarted(1, "approach");
            Task tree = animator.TreeEnded(1);
            animator.Advance(0);
            Task part = animator.Ended(approach.Result);
            animator.Advance(254.5);
            Expect(!part.IsCompleted, "the part goes on");
            animator.Advance(0.5);
            Expect(part.IsCompleted, "the part has ended");
            animator.Advance(animator.TimedTree(1)["end_ms"].AsInt() - 256);
            Expect(!tree.IsCompleted && animator.IsBusy, "the tree goes on");
            animator.Advance(1);
            Expect(tree.IsCompleted && !animator.IsBusy, "the tree has ended");
            Expect(animator.TreeEnded(0).IsCompleted, "an earlier tree needs no wait");
        });

        public static void NoTaskIsLeftWaiting() => AfterSlash(animator =>
        {
            using var cancel = new CancellationTokenSource();
            Task cancelled = animator.TreeEnded(1, cancel.Token);
            Task broken = animator.NextMarker(1, _ => throw new FormatException());
            Task<Marker?> skipped = animator.PartStarted(1, "strike");
            Task later = animator.TreeEnded(2);
            cancel.Cancel();
            animator.Advance(1);
            animator.Skip();
            Expect(cancelled.IsCanceled && broken.IsFaulted && skipped.IsCompleted && !later.IsCompleted, "all but one are over");
            Same(skipped.Result, null);
            animator.Dispose();
            Expect(later.IsCanceled, "Dispose cancels");
            Throws<ObjectDisposedException>(() => animator.TreeEnded(2));
        });

        public static void AHandlerThatThrowsLosesNoMarker() => AfterSlash(animator =>
        {
            var parts = new List<string>();
            animator.MarkerPassed += marker =>
            {
                if (marker.Kind == MarkerKind.PartStart)
                {
                    parts.Add(marker.Part);
                    Expect(marker.Part != "strike", "no strike");
                }
            };
            Throws<InvalidOperationException>(() => animator.Advance(10_000));
            Throws<ArgumentOutOfRangeException>(() => animator.Advance(double.NaN));
            animator.Advance(0);
            SameList(parts, "play", "approach", "strike", "hit", "glow", "sting", "return");
        });

        public static void GivesTheStageAndItsSounds() => AfterSlash(animator =>
        {
            var sounds = new List<Sound>();
            animator.SoundPlayed += sounds.Add;
            for (int frame = 0; frame < 50; frame++)
            {
                animator.Advance(10);
            }
            Expect(sounds.Count > 0 && sounds.All(sound => File.Exists(sound.File) && sound.Volume > 0 && sound.Pitch > 0), "sounds");
            Expect(File.Exists(animator.Music!.File), "music");

            DrawList list = animator.Draw();
            StageSprite back = list.Sprites[0];
            Same((back.Layer, back.Tint, back.IsAdditive, list.IsMoving), (StageLayer.Background, Vector4.One, false, true));
            Expect(back.TopRight.X - back.TopLeft.X >= DrawList.Width && back.BottomLeft.Y >= DrawList.Height, "the background fills the stage");
            SameList(list.Units.Select(place => place.Target), "hero 0", "enemy 0", "enemy 1");
            Expect(list.Units.All(place => place.Slot.Contains(place.Bounds) && place.Opacity == 1), "bodies are in their slots");
            StageText popup = list.Texts.Single();
            Expect(popup.Text == "-8" && popup.Size > 10 && popup.Color.X == 1 && list.Units[1].Slot.Left < popup.Center.X, "the popup");
            Expect(animator.Draw(options: DrawOptions.ReducedMotion).Units[0].Position.X < list.Units[0].Position.X, "the hero stays at home");

            StageTexture art = Sample.Texture(Sample.Art("cards", "slash"));
            Same((art.Width, art.Height, art.Rgba.Length, art.Rgba[3], art.IsSmooth), (320, 200, 320 * 200 * 4, (byte)255, true));
        });

        private static void AfterSlash(Action<BattleAnimator> test)
        {
            using Battle battle = Sample.Start("sample", 0);
            using BattleAnimator animator = battle.Animate();
            animator.Skip();
            battle.Apply("play slash 0");
            test(animator);
        }
    }
}
