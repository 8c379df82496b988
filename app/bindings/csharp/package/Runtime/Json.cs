#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Xml;
using System.Xml.Linq;

namespace Cardtree
{
    /// <summary>
    /// One of the C API's JSON forms, or a value inside it. A missing key or place gives null, which
    /// reads as "", 0, false or an empty list. The text is parsed when it is first read.
    /// </summary>
    public sealed class Json
    {
        private static readonly Json Null = new Json("null");

        // The standard library reads JSON as XML, with each value's kind in the attribute "type".
        private readonly Lazy<XElement> _element;

        internal Json(string text) => _element = new Lazy<XElement>(() => Load(text));

        private Json(XElement element) => _element = new Lazy<XElement>(element);

        public bool IsNull => Kind == "null";

        public Json this[string key] => Wrap(Children("object").FirstOrDefault(member => KeyOf(member) == key));

        public Json this[int place] => Wrap(Children("array").ElementAtOrDefault(place));

        private string Kind => _element.Value.Attribute("type").Value;

        /// <summary>For a replay's file, say. If the text is not JSON, reading it throws an XmlException.</summary>
        public static Json Parse(string text) => new Json(text);

        public string AsString() => Read("string") ?? "";

        public int AsInt() => XmlConvert.ToInt32(Read("number") ?? "0");

        public double AsDouble() => XmlConvert.ToDouble(Read("number") ?? "0");

        public bool AsBool() => Read("boolean") == "true";

        public IReadOnlyList<T> AsList<T>(Func<Json, T> read) =>
            Children("array").Select(item => read(new Json(item))).ToArray();

        public IReadOnlyDictionary<string, T> AsDictionary<T>(Func<Json, T> read) =>
            Children("object").ToDictionary(KeyOf, member => read(new Json(member)));

        /// <summary>As JSON, for a parser of your own.</summary>
        public override string ToString()
        {
            var root = new XElement("root", _element.Value.Attribute("type"), _element.Value.Nodes());
            // The writer refuses even empty text in a null.
            foreach (XElement empty in root.DescendantsAndSelf().Where(element => element.FirstNode == null))
            {
                empty.RemoveNodes();
            }
            return Write(root);
        }

        internal IReadOnlyList<string> AsStrings() => AsList(item => item.AsString());

        internal string? AsStringOrNull() => Read("string");

        internal int? AsIntOrNull() => IsNull ? (int?)null : AsInt();

        internal static string Quote(string text) => Write(new XElement("root", text));

        private static XElement Load(string text)
        {
            using XmlReader reader = JsonReaderWriterFactory.CreateJsonReader(
                Encoding.UTF8.GetBytes(text), XmlDictionaryReaderQuotas.Max);
            return XElement.Load(reader);
        }

        private static string Write(XElement root)
        {
            using var stream = new MemoryStream();
            using (XmlWriter writer = JsonReaderWriterFactory.CreateJsonWriter(stream))
            {
                root.WriteTo(writer);
            }
            return Encoding.UTF8.GetString(stream.ToArray());
        }

        private static Json Wrap(XElement? element) => element == null ? Null : new Json(element);

        // A key that is no XML name is in the attribute "item".
        private static string KeyOf(XElement member) => member.Attribute("item")?.Value ?? member.Name.LocalName;

        private IEnumerable<XElement> Children(string kind) =>
            Has(kind) ? _element.Value.Elements() : Enumerable.Empty<XElement>();

        private string? Read(string kind) => Has(kind) ? _element.Value.Value : null;

        private bool Has(string kind) =>
            Kind == kind || (IsNull ? false : throw new InvalidCastException($"this JSON value has the type {Kind}, not {kind}"));
    }
}
