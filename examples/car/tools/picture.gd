extends SceneTree
## Takes the tutorial's picture of a race: [code]-- --pictures FOLDER[/code].


func _initialize() -> void:
	TimeTrialRecords.set_default(TimeTrialRecords.new())
	_run.call_deferred()


func _run() -> void:
	var race: Node = load("res://race.tscn").instantiate()
	var trial: TimeTrial3D = race.get_node(^"TimeTrial3D")
	var pilot: TimeTrialPilot = trial.get_node(^"Pilot")
	trial.play_sounds = false
	root.add_child(race)
	# The first tries are not drawn. They only make a ghost for the picture.
	RenderingServer.render_loop_enabled = false
	await pilot.drive(4)
	pilot.drive(1)
	await create_timer(5.2).timeout
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_webp(
		OS.get_cmdline_user_args()[-1].path_join("tutorial-race.webp"), true, 0.9
	)
	quit()
