// The dome and its clouds, which keep their place about the camera and turn slowly.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform;

#include "light.gdshaderinc"

varying vec3 colour;

void vertex() {
	float up = normalize(VERTEX).y;
	if (UV.x > 0.5) {
		vec3 cloud = mix(vec3(0.83, 0.89, 0.97), vec3(1.0, 0.99, 0.96), smoothstep(-0.7, 0.3, NORMAL.y));
		colour = mix(HAZE, cloud, smoothstep(0.0, 0.14, up));
		float turn = TIME * TAU / 3600.0;
		VERTEX.xz = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn))) * VERTEX.xz;
	} else {
		colour = mix(HAZE, vec3(0.36, 0.66, 0.93), 1.0 - pow(1.0 - max(up, 0.0), 3.5));
	}
	VERTEX = mat3(VIEW_MATRIX) * VERTEX;
}

void fragment() {
	ALBEDO = colour;
}
