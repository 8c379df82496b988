using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Cardtree.Tests
{
    /// <summary>Runs each public method of each class whose name ends in Tests.</summary>
    internal static class Program
    {
        public const string Data = "package/Data~";

        public static Content Sample { get; } = Content.Load(Data);

        public static void Expect(bool condition, string what)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"expected: {what}");
            }
        }

        public static void Same<T>(T actual, T expected) =>
            Expect(EqualityComparer<T>.Default.Equals(actual, expected), $"{expected}, and got {actual}");

        public static void SameList<T>(IEnumerable<T> actual, params T[] expected) =>
            Same(string.Join(" | ", actual), string.Join(" | ", expected));

        public static T Throws<T>(Action run) where T : Exception
        {
            try
            {
                run();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"expected: {typeof(T).Name}");
        }

        public static void Fails(Status status, string words, Action run)
        {
            CardtreeException error = Throws<CardtreeException>(run);
            Same(error.Status, status);
            Expect(error.Message.Contains(words, StringComparison.Ordinal), $"'{words}' in '{error.Message}'");
        }

        private static int Main()
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException error)
                {
                    Console.Error.WriteLine($"{test.DeclaringType.Name}.{test.Name}: {error.InnerException}");
                    failed++;
                }
            }
            Console.WriteLine($"csharp: {tests.Length - failed} passed, {failed} failed, on {RuntimeInformation.FrameworkDescription}");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
