extends "animating.gd"
## A racer with a skeleton, and three clips that move it.

const BONES := 24
## A ghost that stored these bones one by one could not be this small.
const MOST_BYTES := 750

var skeleton: Skeleton3D
var library := AnimationLibrary.new()


func set_up() -> bool:
	racer = Witness.new()
	skeleton = add(racer, Skeleton3D.new(), "Skeleton")
	for bone in BONES:
		skeleton.add_bone("Bone%d" % bone)
		skeleton.set_bone_rest(bone, Transform3D(Basis(Vector3.UP, 0.3), Vector3(0, 0.1, 0)))
	skeleton.reset_bone_poses()
	add_box(skeleton, "Skin").skeleton = ^".."
	add_clip("walk", Vector3.RIGHT, 1.0, Animation.LOOP_LINEAR)
	add_clip("run", Vector3.BACK, 0.8, Animation.LOOP_LINEAR)
	add_clip("wave", Vector3.UP, 0.6, Animation.LOOP_NONE)
	return super()


## Each bone swings about that axis, out of step with the others.
func add_clip(clip_name: String, axis: Vector3, length: float, loop: Animation.LoopMode) -> void:
	var clip := Animation.new()
	clip.length = length
	clip.loop_mode = loop
	for bone in BONES:
		var track := clip.add_track(Animation.TYPE_ROTATION_3D)
		clip.track_set_path(track, "Skeleton:Bone%d" % bone)
		for key in 9:
			var turn := Quaternion(axis, 0.5 * sin(TAU * key / 8.0 + bone))
			clip.rotation_track_insert_key(track, length * key / 8.0, turn)
	var calls := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(calls, ".")
	clip.track_insert_key(calls, 0.2, {"method": &"hear", "args": []})
	library.add_animation(clip_name, clip)


func add_player() -> AnimationPlayer:
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	return add(racer, player, "Player")


func bones_of(under: Node) -> Array:
	return range(BONES).map(find(under, "Skeleton").get_bone_pose_rotation)


func check_run(move: Callable, least_share := 0.95) -> void:
	await record(move, bones_of)
	check_ghost(bones_of, 0.13, least_share)
	check(ghost.to_bytes().size() < MOST_BYTES, "it takes %d bytes" % ghost.to_bytes().size())


class Witness:
	extends Node3D

	var calls := 0

	func hear() -> void:
		calls += 1
