using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using static Cardtree.Tests.Program;

namespace Cardtree.Tests
{
    internal static class PackageTests
    {
        public static void TheSampleSaysWhatTheManualShows()
        {
            var said = new List<string>();
            Samples.PlayBattle.Run(Data, said.Add);
            string block = $"```\n{string.Join("\n", said)}\n```";
            Expect(File.ReadAllText("csharp.md").Contains(block, StringComparison.Ordinal), block);
        }

        // Unity leaves out a package's file that has no .meta, and warns of a .meta that has no file.
        public static void EachFileThatUnitySeesHasAMetaOfItsOwn()
        {
            ILookup<bool, string> paths = Directory.GetFileSystemEntries("package", "*", SearchOption.AllDirectories)
                .Where(path => !path.Contains('~', StringComparison.Ordinal))
                .ToLookup(path => Path.GetExtension(path) == ".meta");
            SameList(paths[true].OrderBy(path => path), paths[false].Select(path => path + ".meta").OrderBy(path => path).ToArray());
            Same(paths[true].Select(path => File.ReadAllLines(path)[1]).Distinct().Count(), paths[true].Count());
            Json package = Json.Parse(File.ReadAllText("package/package.json"));
            Expect(Directory.Exists("package/" + package["samples"][0]["path"].AsString()), "the sample's folder");
        }

        public static void TheLibraryHasEachImportedFunction()
        {
            Marshal.PrelinkAll(typeof(Battle).Assembly.GetType("Cardtree.Native", true));
            SameList(typeof(Battle).Assembly.GetReferencedAssemblies().Select((AssemblyName name) => name.Name), "netstandard");
        }
    }
}
