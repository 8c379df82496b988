extends CardtreeBattle
## The shortest game: it plays one card, and prints the parts of the animation as they begin.


func _ready() -> void:
	packs = ["res://packs/sample"]
	start("sample")
	await settled
	part_started.connect(_on_part_started)
	apply("play slash 0")
	await settled
	print("The lancer has %d hp." % shown()["enemies"][0]["hp"])
	get_tree().quit()


func _on_part_started(marker: CardtreeMarker) -> void:
	print("%s: %s, %d ms" % [marker.action, marker.part, marker.end_ms - marker.at_ms])
