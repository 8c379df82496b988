#nullable enable

using System.Collections.Generic;

namespace Cardtree
{
    /// <summary>A JSON form of the C API, with properties for its most used keys.</summary>
    public abstract class JsonForm
    {
        private protected JsonForm(Json json) => Json = json;

        /// <summary>All of its keys.</summary>
        public Json Json { get; }
    }

    /// <summary>Every action that one command set off. <see cref="JsonForm.Json"/> is the root.</summary>
    public sealed class ActionTree : JsonForm
    {
        internal ActionTree(int number, Json json) : base(json) => Number = number;

        /// <summary>Tree 0 is the battle's start, and tree n its nth command.</summary>
        public int Number { get; }
    }

    /// <summary>What the players can see of a battle.</summary>
    public class Snapshot : JsonForm
    {
        internal Snapshot(Json json) : base(json) { }

        /// <summary>"ongoing", "win", "loss", "draw" or "fled".</summary>
        public string Result => Json["result"].AsString();

        public int Turn => Json["turn"].AsInt();

        public IReadOnlyList<UnitState> Heroes => Json["heroes"].AsList(unit => new UnitState(unit));

        public IReadOnlyList<UnitState> Enemies => Json["enemies"].AsList(unit => new UnitState(unit));

        /// <summary>By the number of each copy.</summary>
        public IReadOnlyList<CardState> Cards => Json["cards"].AsList(card => new CardState(card));
    }

    /// <summary>How a battle stands after its last command. Any <c>choice</c> or <c>run</c> is in its JSON.</summary>
    public sealed class BattleState : Snapshot
    {
        internal BattleState(Json json) : base(json) { }

        public string Hash => Json["hash"].AsString();

        /// <summary>The number of commands so far.</summary>
        public int Step => Json["step"].AsInt();

        public int? NextSeat => Json["next_seat"].AsIntOrNull();
    }

    public sealed class UnitState : JsonForm
    {
        internal UnitState(Json json) : base(json) { }

        /// <summary>As a command names it: "enemy 0".</summary>
        public string Unit => Json["unit"].AsString();

        public string Id => Json["id"].AsString();

        public int Hp => Json["hp"].AsInt();

        public int MaxHp => Json["max_hp"].AsInt();

        public int Block => Json["block"].AsInt();

        public bool IsDead => Json["dead"].AsBool();

        public IReadOnlyDictionary<string, int> Statuses => Json["statuses"].AsDictionary(stacks => stacks.AsInt());

        /// <summary>A variable such as "energy".</summary>
        public int Variable(string id) => Json["variables"][id].AsInt();

        /// <summary>The numbers of its cards in a zone such as "hand".</summary>
        public IReadOnlyList<int> Copies(string zone) => Json["copies"][zone].AsList(number => number.AsInt());
    }

    /// <summary>One copy of a card, a relic or a potion. A hidden card has the id "?".</summary>
    public sealed class CardState : JsonForm
    {
        internal CardState(Json json) : base(json) { }

        public string Id => Json["id"].AsString();

        public string FullId => Json["full_id"].AsString();

        public string Section => Json["section"].AsString();

        public string Zone => Json["zone"].AsString();
    }
}
