// Banks of mist that face the camera, drift, and thin to nothing before it reaches them.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform, depth_draw_never, cull_disabled;

#include "light.gdshaderinc"

varying vec2 across;
varying float thickness;

void vertex() {
	vec3 middle = MODEL_MATRIX[3].xyz;
	middle.xz += 16.0 * sin(TIME * vec2(0.031, 0.023) + middle.zx);
	vec3 to_bank = middle - CAMERA_POSITION_WORLD;
	vec3 right = normalize(cross(to_bank, vec3(0.0, 1.0, 0.0)));
	vec3 up = normalize(cross(right, to_bank));
	thickness = min(MIST, 1.0) * smoothstep(60.0, 150.0, length(to_bank));
	across = VERTEX.xy;
	vec2 size = vec2(MODEL_MATRIX[0].x, MODEL_MATRIX[1].y) * step(0.01, thickness);
	VERTEX = (VIEW_MATRIX * vec4(middle + right * across.x * size.x + up * across.y * size.y, 1.0)).xyz;
}

void fragment() {
	float inside = max(1.0 - dot(across, across), 0.0);
	ALBEDO = HAZE * 0.6 + 0.42;
	ALPHA = inside * inside * thickness * 0.85;
}
