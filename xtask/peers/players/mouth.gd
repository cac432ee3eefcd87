# Prints what a mesh and a sprite show at each frame of their animations, and then how far the
# mesh strays from its curve while CuebakeMouth plays the recording.
extends SceneTree

const Mouth := preload("res://cuebake_mouth.gd")

var head := MeshInstance3D.new()
var sprite := Sprite2D.new()
var stage := Node3D.new()


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var fps := float(arguments[0])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3.ZERO, Vector3.UP, Vector3.RIGHT])
	var mesh := ArrayMesh.new()
	mesh.add_blend_shape("MouthOpen")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [arrays])
	head.mesh = mesh
	head.name = "Head"
	sprite.hframes = 9
	sprite.name = "Mouth"
	for node: Node in [head, sprite]:
		stage.add_child(node)
	root.add_child(stage)
	await process_frame
	var curve: Animation = load("res://curve.tres")
	var report := {
		name = curve.resource_name,
		open = watch(curve, fps, 0.0, head.get_blend_shape_value.bind(0)),
		drawings = watch(load("res://shapes.tres"), fps, 0.5, sprite.get_frame),
	}
	report.merge(await speak(curve))
	print("> ", JSON.stringify(report))
	quit()


func watch(animation: Animation, fps: float, offset: float, shown: Callable) -> Array:
	var player := AnimationPlayer.new()
	var library := AnimationLibrary.new()
	library.add_animation("line", animation)
	player.add_animation_library("", library)
	stage.add_child(player)
	player.play("line")
	var values := []
	for frame in roundi(animation.length * fps):
		player.seek((frame + offset) / fps, true)
		values.append(shown.call())
	player.free()
	return values


# Begun in the middle and at double speed, which a clock of the mouth's own would miss.
func speak(animation: Animation) -> Dictionary:
	var mouth := Mouth.new()
	mouth.voice = AudioStreamPlayer.new()
	mouth.voice.pitch_scale = 2.0
	stage.add_child(mouth.voice)
	stage.add_child(mouth)
	mouth.play(AudioStreamWAV.load_from_file("res://hello.wav"), animation)
	mouth.voice.seek(0.5)
	var samples := []
	while mouth.voice.playing:
		var before := mouth.position()
		mouth._process(0.0)
		if absf(mouth.position() - before) < 0.002:
			samples.append([before, head.get_blend_shape_value(0)])
		await create_timer(0.02).timeout
	await process_frame
	return {samples = samples, rest = head.get_blend_shape_value(0)}
