extends Node3D
## Shows the score.

@onready var _score: Label = $Hud/Score


func _on_player_coin_collected(total: int) -> void:
	_score.text = "Coins: %d" % total


func _on_flag_body_entered(body: Node3D) -> void:
	if body == $Player:
		_score.text = "You made it, with %d coins" % body.coins
