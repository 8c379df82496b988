class_name CardtreeMarker
extends RefCounted
## A moment that the walk of an animation tree has passed.

enum Kind { NODE_START, PART_START, CHANGE, CUE, NODE_END }

var kind: Kind
## On the battle's clock: the moment itself, and when its node or part ends.
var at_ms: int
var end_ms: int
## Tree 0 is the battle's start, and tree n its nth command.
var tree: int
## The node's place in that tree.
var node: int
## The part's place, or the change's, in that tree. Else 0.
var index: int
## Such as "std:attack".
var action: String
## Units such as "enemy 0". The source may be "".
var source: String
var targets: PackedStringArray
## For a part or a cue: the part's name, and the [code]data[/code] that its pack gave it.
var part: String
var data: Variant
## For a change: its [code]unit[/code], [code]field[/code], [code]from[/code] and [code]to[/code].
var change: Dictionary
## The C API's whole JSON form, with the node's arguments and results.
var details: Dictionary


func _init(record: Dictionary) -> void:
	kind = record["kind"]
	at_ms = record["at_ms"]
	end_ms = record["end_ms"]
	tree = record["tree"]
	node = record["node"]
	index = record["index"]
	action = record["action"]
	part = record["part"]
	details = record["json"]
	var of_node: Dictionary = details["node"]
	var of_part: Dictionary = details.get("part", {})
	source = of_node.get("source", "")
	targets = of_node.get("targets", [])
	data = of_part.get("data")
	change = details.get("change", {})
