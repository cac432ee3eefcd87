# Plays each line of paths.txt, which is a language and then the choices to take.
extends SceneTree

const Dialogue := preload("res://cuebake_dialogue.gd")


func _init() -> void:
	for path in FileAccess.get_file_as_string("res://paths.txt").split("\n", false):
		var words := Array(path.split(" ", false))
		var dialogue := Dialogue.new()
		dialogue.language = words.pop_front()
		dialogue.load_table("res://story.dialogue.json")
		dialogue.start("Start")
		var beat := dialogue.next()
		while beat.kind != "end":
			if beat.kind == "line":
				print("> ", beat.speaker + ": " if beat.speaker else "", beat.text)
			elif beat.kind == "menu":
				var offered: Array = beat.choices.filter(func(it: Dictionary) -> bool: return it.is_available)
				dialogue.choose(offered[int(words.pop_front()) - 1])
			beat = dialogue.next()
		print("> ")
	quit()
