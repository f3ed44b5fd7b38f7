extends RefCounted
## Words for why a run is practice, what a script did to it, how a tour stands, and the keys.

const Keys := preload("keys.gd")
const Widgets := preload("widgets.gd")


func practice_reason(reason: StringName) -> String:
	var words: Dictionary[StringName, String] = {
		&"respawn": tr("You respawned"),
		&"time_scale": tr("The game's speed changed"),
		&"category": tr("The category changed"),
		&"grid": tr("You began past the start line"),
		&"kept_speed": tr("The racer kept its speed at the restart"),
		&"replay": tr("This is a replay"),
		&"game": tr("The game does not count this run"),
	}
	return words.get(reason, "")


## Seconds that a script added, or with a minus sign took, at one call. It is empty for none.
func added_time(seconds: float) -> String:
	var size := Widgets.seconds_text(absf(seconds))
	if size == "0":
		return ""
	if seconds < 0.0:
		return tr("Time bonus: -%s s") % size
	return tr("Time added: +%s s") % size


## The sum of several calls, which may be of both kinds. It is empty for none.
func net_added_time(seconds: float) -> String:
	var size := Widgets.seconds_text(absf(seconds))
	if seconds < 0.0 and size != "0":
		return tr("Time adjusted: -%s s") % size
	return added_time(seconds)


## For a run or a tour whose changes cannot be listed.
func adjusted() -> String:
	return tr("Includes awarded gates or time changes")


## What a script did to a finished run. It is empty if no script did anything.
func scripted(result: TimeTrialResult) -> String:
	if not result.is_scripted:
		return ""
	var words := PackedStringArray()
	if result.scripted_passes > 0:
		words.append(tr("Gates awarded: %d") % result.scripted_passes)
	var time := net_added_time(result.added_time)
	if time:
		words.append(time)
	return "\n".join(words) if words else adjusted()


func stage(tour: TimeTrialTourProgress) -> String:
	return tr("Stage %d / %d") % [tour.stage + 1, tour.stage_count]


## The line under the headline of a stage's results.
func tour_line(tour: TimeTrialTourProgress, stage_time: float) -> String:
	if tour.result:
		return tr("Whole tour. Last stage: %s") % TimeTrialResult.format_time(stage_time)
	var text := tr("Tour: %s") % TimeTrialResult.format_time(tour.time)
	if tour.split_gaps and not is_nan(tour.split_gaps[-1]):
		text += "  " + TimeTrialResult.format_gap(tour.split_gaps[-1])
	return stage(tour) + Widgets.SEPARATOR + text


## The restart key, and perhaps the respawn key. It is empty if the trial does not listen for them.
func keys(trial: Node, has_respawn: bool) -> String:
	if not trial.use_keys:
		return ""
	var words := PackedStringArray()
	var restart := Keys.name_of(Keys.RESTART)
	if restart:
		words.append(tr("%s: restart") % restart)
	var respawn := Keys.name_of(Keys.RESPAWN) if has_respawn else ""
	if respawn:
		words.append(tr("%s: back to the last gate") % respawn)
	return Widgets.SEPARATOR.join(words)
