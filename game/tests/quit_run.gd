extends SceneTree
## Sets a record and quits on the frame of the finish, while something holds on to the records.
## The arguments are the save, the course's length, and what holds the records. Each length has a
## board of its own. Given only the save, it prints those boards.

static var held_by_a_script: TimeTrialRecords


class Cycle:
	var records: TimeTrialRecords
	var itself: Cycle


func _initialize() -> void:
	run.call_deferred()


func run() -> void:
	var words := OS.get_cmdline_user_args()
	var records := TimeTrialRecords.open(words[0])
	if words.size() == 1:
		print(JSON.stringify(JSON.parse_string(records.to_json()).courses.get("quit", {})))
		quit()
		return
	var trial := TimeTrial3D.new()
	trial.course_id = "quit"
	trial.racer = Node3D.new()
	trial.racer.position.x = -1.5
	for place: float in [0.0, words[1].to_float()]:
		var gate := TimeTrialGate3D.new()
		gate.position.x = place
		trial.add_child(gate)
	trial.records = records
	root.add_child(trial.racer)
	root.add_child(trial)
	call("hold_" + words[2], records)
	trial.finished.connect(on_finished)
	while not trial.get_last_result():
		await physics_frame
		trial.racer.position.x += 1.0


func on_finished(result: TimeTrialResult) -> void:
	print("finished: ", result.time)
	quit()


func hold_nothing(_records: TimeTrialRecords) -> void:
	pass


func hold_default(records: TimeTrialRecords) -> void:
	TimeTrialRecords.set_default(records)
	records.saved.connect(func() -> void: print(records.get_problems()))


func hold_coroutine(records: TimeTrialRecords) -> void:
	while true:
		await records.saved


func hold_orphan(records: TimeTrialRecords) -> void:
	TimeTrial3D.new().records = records


func hold_cycle(records: TimeTrialRecords) -> void:
	var cycle := Cycle.new()
	cycle.records = records
	cycle.itself = cycle


func hold_static(records: TimeTrialRecords) -> void:
	held_by_a_script = records
