// Opaque, so that nothing transparent, such as a sea, can be drawn over it out of turn.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;

uniform vec3 colour : source_color = vec3(1.0);
// From 0 to 1 while a burst flies apart. Each shard's normal is the way that it goes.
uniform float burst = 0.0;
uniform float reach = 0.0;

varying float light;

void vertex() {
	vec3 normal = normalize(MODEL_NORMAL_MATRIX * NORMAL);
	light = reach > 0.0 ? 1.0 : 0.86 + 0.14 * dot(normal, vec3(-0.3, 0.9, 0.3));
	VERTEX = VERTEX * (1.0 - burst * burst) + NORMAL * reach * (0.8 + UV.x * sqrt(burst));
}

void fragment() {
	ALBEDO = colour * light;
}
