extends RefCounted
## What the player is told on leaving the title screen: how to move if they are new, or else how
## far they have come.

const BY_KEYS := (
	"Move with {move_forward} {move_left} {move_back} {move_right}, and "
	+ "look about. %s: {map} opens the map."
)
const BY_TOUCH := "Move with your left thumb, and look about with your right. %s."
## What the welcome says for each small number of trials.
const TRIAL_COUNTS: Array[String] = [
	"No trials await", "One trial awaits", "Two trials await", "Three trials await"
]


static func give(game: Game) -> void:
	var ladder := game.ladder
	if game.settings.read("has_played") or ladder.has_raced():
		var medals := [ladder.count_medals(), ladder.count_medals_on_offer()]
		game.overlay.say("Welcome back", game.tr("Medals: %d of %d") % medals)
		return
	game.settings.remember("has_played", true)
	var count := game.get_trials().filter(ladder.is_open).size()
	var trials := game.tr("%d trials await") % count
	if count < TRIAL_COUNTS.size():
		trials = game.tr(TRIAL_COUNTS[count])
	var is_touch := game.controls.device == Controls.Device.TOUCH
	game.overlay.say("Welcome", game.tr(BY_TOUCH if is_touch else BY_KEYS) % trials)
