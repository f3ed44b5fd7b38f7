@icon("../icons/part.svg")
class_name TimeTrialLevel
extends Resource
## One line of a [TimeTrialLevelSelect]: a level, or a tour.

## What the player needs on another level before this one can be played.
enum Unlock {
	OPEN,  ## Nothing.
	FINISH,  ## A best time or any medal.
	BRONZE,  ## Bronze or better.
	SILVER,  ## Silver or better.
	GOLD,  ## Gold or better.
	AUTHOR,  ## The author medal.
}

const _SCENE_TRIALS := preload("scene_trials.gd")
const _MEDALS: Dictionary[Unlock, TimeTrialMedals.Medal] = {
	Unlock.BRONZE: TimeTrialMedals.MEDAL_BRONZE,
	Unlock.SILVER: TimeTrialMedals.MEDAL_SILVER,
	Unlock.GOLD: TimeTrialMedals.MEDAL_GOLD,
	Unlock.AUTHOR: TimeTrialMedals.MEDAL_AUTHOR,
}

## The scene to load. Leave it empty for a tour.
@export_file("*.tscn", "*.scn") var scene := ""
## The tour to start, in place of a scene.
@export var tour: TimeTrialTour
## The name that is shown, and translated. If it is empty, the file's name or the tour's id is used.
@export var title := ""
## A picture to show beside the title.
@export var picture: Texture2D

@export_group("Unlocking")
## What the player needs on the level before this one in the list.
@export var unlock := Unlock.OPEN
## The course id or tour id on which that is needed, if it is not the level before.
@export var unlock_course_id := ""

@export_group("Records")
## The id that the level's records are under. If it is empty, it is read from the first trial in
## [member scene]. That loads the scene's resources once, so set it for a large level. Also set it
## if a script makes the trial or chooses its id.
@export var course_id := ""
## The category to show. If it is empty, it is the one that was played last.
@export var category := ""


## The title in the player's language.
func get_title() -> String:
	if title:
		return tr(title)
	if tour:
		return tour.get_id().capitalize()
	return get_scene_path().get_file().get_basename().capitalize()


## [member scene] as a [code]res://[/code] path, even if it is stored as a [code]uid://[/code].
func get_scene_path() -> String:
	if scene.begins_with("uid://") and ResourceUID.has_id(ResourceUID.text_to_id(scene)):
		return ResourceUID.get_id_path(ResourceUID.text_to_id(scene))
	return scene


## Why it cannot be played, or an empty string.
func get_problem() -> String:
	if tour:
		return tour.get_problem()
	if scene.is_empty():
		return "it has no scene and no tour"
	if not ResourceLoader.exists(get_scene_path()):
		return 'its scene "%s" does not exist' % scene
	return ""


## Whether [method get_course_id] can answer without loading the scene.
func is_course_id_known() -> bool:
	return tour or course_id or get_problem() or _SCENE_TRIALS.has_read(get_scene_path())


## The id that the records are under, or an empty string if it cannot be found.
func get_course_id() -> String:
	if tour:
		return tour.get_id()
	if course_id or get_problem():
		return course_id
	return _SCENE_TRIALS.course_id_in(get_scene_path())


## The category whose records are shown.
func get_category(records: TimeTrialRecords) -> String:
	if category:
		return category
	var played := records.get_categories(get_course_id())
	return played[0] if played else ""


## The medal that [member unlock] asks for, if it asks for one.
func get_unlock_medal() -> TimeTrialMedals.Medal:
	return _MEDALS.get(unlock, TimeTrialMedals.MEDAL_NONE)
