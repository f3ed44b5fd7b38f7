extends RefCounted
## Calls the addon in the wrong ways that a script can. It may log errors, but must go on.

const TEXTS: Array[String] = ["", "res://missing", "[[gates]]\nposition = [nan", '{"version": 1e99']
const NUMBERS: Array[float] = [NAN, INF, -1.0, 1e300]
const INTEGERS: Array[int] = [-1, 0, 1 << 32, 1 << 62]
const CLASSES: Array[StringName] = [
	&"TimeTrial3D", &"TimeTrial2D", &"TimeTrialGate3D", &"TimeTrialGate2D", &"TimeTrialTour"
]

var _calls := 0


class Saboteur:
	extends MeshInstance3D

	var victim := MeshInstance3D.new()

	func _get(property: StringName) -> Variant:
		if property == &"mesh" and is_instance_valid(victim):
			victim.free()
		return null


func try_everything(main: Node) -> int:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	main.race("for a ghost", 1.0)
	var ghost := TimeTrialRecords.get_default().get_best_ghost("for a ghost")
	_damage(ghost.to_bytes())
	for kind in CLASSES:
		for choice in NUMBERS.size():
			var object: Object = ClassDB.instantiate(kind)
			_call_every_method(object, choice)
			if object is Node:
				object.free()
		await main.get_tree().process_frame
	for choice in NUMBERS.size():
		_call_every_method(TimeTrialRecords.new(), choice)
		_call_every_method(ghost, choice)
	_cause_a_panic(main)
	return _calls


func _damage(bytes: PackedByteArray) -> void:
	for index in bytes.size():
		var damaged := bytes.duplicate()
		damaged[index] ^= 0xff
		TimeTrialGhost.from_bytes(damaged)
		TimeTrialGhost.from_bytes(bytes.slice(0, index))
		_calls += 2


func _call_every_method(object: Object, choice: int) -> void:
	for method in ClassDB.class_get_method_list(object.get_class(), true):
		if method.flags & (METHOD_FLAG_VIRTUAL | METHOD_FLAG_STATIC):
			continue
		var arguments := []
		for argument: Dictionary in method.args:
			arguments.append(_bad_value(argument.type, choice))
		object.callv(method.name, arguments)
		_calls += 1


func _bad_value(type: Variant.Type, choice: int) -> Variant:
	match type:
		TYPE_STRING, TYPE_STRING_NAME:
			return TEXTS[choice]
		TYPE_FLOAT:
			return NUMBERS[choice]
		TYPE_INT:
			return INTEGERS[choice]
	return type_convert(null, type)


## The trial lists a racer's meshes and then reads them. Reading the first one frees the second.
func _cause_a_panic(main: Node) -> void:
	var trial: TimeTrial3D = main.make_trial("for a panic")
	var racer := trial.racer
	var saboteur := Saboteur.new()
	racer.add_child(saboteur)
	racer.add_child(saboteur.victim)
	trial.arm()
	_calls += 1
	racer.free()
	trial.free()
