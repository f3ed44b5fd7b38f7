@tool
extends RefCounted
## Saves pictures in the folder that the variable GATELAP_PICTURES names.

const QUALITY := 0.9


static func save(viewport: Viewport, title: String) -> void:
	RenderingServer.render_loop_enabled = true
	for frame in 3:
		await RenderingServer.frame_post_draw
	var path := OS.get_environment("GATELAP_PICTURES").path_join(title + ".webp")
	viewport.get_texture().get_image().save_webp(path, true, QUALITY)
