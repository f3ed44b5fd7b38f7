extends "track.gd"
## The courses, runs and save of release 0.1.0, as a script sees them.

const Releases := preload("releases.gd")


func test_a_released_save_gives_each_released_course_its_record_and_ghost() -> void:
	var release := Releases.folder_of("0.1.0")
	var text := FileAccess.get_file_as_string(release.path_join("records.json"))
	var records := TimeTrialRecords.open(write_file("user://released/records.json", text))
	var best_times := {"footrace": 37.505, "regatta": 176.303, "sky_rings": 64.381}
	for id: String in best_times:
		var folder := release.path_join(id)
		racer = null
		lay_out([], {"course_id": "", "course_file": folder + "/course.toml", "records": records})
		equal([trial.get_best_time(), records.get_medal(id)], [best_times[id], &"gold"])
		equal(trial.get_best_ghost().get_time(), best_times[id])
		equal(trial.add_ghost(TimeTrialGhost.load_file(folder + "/author.ghost")), "")
	check(records.has_reward("regatta", "pennant") and records.has_reward("broom", "found"))
	equal(records.get_problems(), PackedStringArray())
