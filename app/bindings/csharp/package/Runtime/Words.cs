#nullable enable

using System.Collections.Generic;

namespace Cardtree
{
    /// <summary>The words for something, in the language asked for.</summary>
    public class Description : JsonForm
    {
        internal Description(Json json) : base(json) { }

        public string Id => Json["id"].AsString();

        public string Name => Json["name"].AsString();

        public string Text => Json["text"].AsString();
    }

    /// <summary>What a card would do now.</summary>
    public sealed class Preview : Description
    {
        internal Preview(Json json) : base(json) { }

        public int Cost => Json["cost"].AsInt();

        /// <summary>The units that it will reach.</summary>
        public IReadOnlyList<string> Targets => Json["targets"].AsStrings();

        /// <summary>Add one of these to the command, until there are none.</summary>
        public IReadOnlyList<string> NextTargets => Json["next_targets"].AsStrings();

        /// <summary>Why it cannot be played, or null.</summary>
        public string? Refusal => Json["refusal"].AsStringOrNull();
    }

    public sealed class Caption : Description
    {
        internal Caption(Json json) : base(json) { }

        public string Unit => Json["unit"].AsString();

        /// <summary>Such as "intent", "hand" or "choice".</summary>
        public string Kind => Json["kind"].AsString();
    }
}
