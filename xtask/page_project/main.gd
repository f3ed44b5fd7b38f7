extends Node3D
## Lets a browser's script call the methods below, by [code]window.ask(name, arguments)[/code].
## It prints each answer.

const BadInput := preload("bad_input.gd")
const TICK := 1.0 / 60.0
const LENGTH := 30.0

var _saves := 0
var _on_ask := JavaScriptBridge.create_callback(_answer)


func _ready() -> void:
	TimeTrialRecords.get_default().saved.connect(_count_save)
	JavaScriptBridge.get_interface("window").ask = _on_ask
	print("ready")


## Finishes a course in this many seconds, and returns the time that was measured.
func race(course_id: String, seconds: float) -> float:
	var trial := make_trial(course_id)
	trial.arm()
	while not trial.get_last_result():
		trial.step(TICK)
		trial.racer.position.x += LENGTH / seconds * TICK
	var time := trial.get_last_result().time
	trial.racer.free()
	trial.free()
	return snappedf(time, 0.001)


func make_trial(course_id: String) -> TimeTrial3D:
	var trial := TimeTrial3D.new()
	trial.course_id = course_id
	trial.auto_arm = false
	trial.auto_step = false
	trial.racer = Node3D.new()
	trial.racer.position.x = -1.0
	add_child(trial.racer)
	for x: float in [0.0, LENGTH]:
		var gate := TimeTrialGate3D.new()
		gate.position.x = x
		gate.rotation.y = -PI / 2.0
		trial.add_child(gate)
	add_child(trial)
	return trial


## The best time of each course that has a ghost too.
func best_times() -> Dictionary:
	var records := TimeTrialRecords.get_default()
	var times := {}
	for id in records.get_course_ids():
		if records.get_best_ghost(id):
			times[id] = snappedf(records.get_best_time(id), 0.001)
	return times


func status() -> Dictionary:
	return {"saves": _saves, "problems": TimeTrialRecords.get_default().get_problems()}


## Godot then writes all of this tab's files over the stored ones.
func write_own_file() -> bool:
	return FileAccess.open("user://own.txt", FileAccess.WRITE).store_string(str(randi()))


func clear(course_id: String) -> bool:
	TimeTrialRecords.get_default().clear_course(course_id)
	return true


## Makes a trial and opens a save on a thread, as a game that loads its levels there does.
func use_a_thread() -> bool:
	if not OS.has_feature("threads"):
		return true
	var thread := Thread.new()
	thread.start(_work_on_thread)
	while thread.is_alive():
		await get_tree().process_frame
	var records: TimeTrialRecords = thread.wait_to_finish()
	while _saves == 0:
		await get_tree().process_frame
	return records.has_reward("thread", "made")


## Returns how many scripts and scenes it loaded. One that does not compile logs an error.
func load_all_under(folder: String) -> int:
	var count := 0
	for name_in_folder in ResourceLoader.list_directory(folder):
		var path := folder.path_join(name_in_folder)
		if name_in_folder.ends_with("/"):
			count += load_all_under(path)
		elif path.get_extension() in ["gd", "tscn"] and load(path):
			count += 1
	return count


## Returns how many calls were made.
func give_bad_input() -> int:
	return await BadInput.new().try_everything(self)


func _count_save() -> void:
	_saves += 1


func _work_on_thread() -> TimeTrialRecords:
	TimeTrial3D.new().free()
	var records := TimeTrialRecords.open("user://thread.json")
	records.saved.connect(_count_save)
	records.grant_reward("thread", "made")
	return records


func _answer(question: Array) -> void:
	await get_tree().process_frame
	var answer: Variant = await callv(question[0], JSON.parse_string(question[1]))
	# Signals follow at the end of a tick.
	for tick in 3:
		await get_tree().physics_frame
	print("answer: ", JSON.stringify(answer))
