// The dome, the sun and the clouds, which keep their place about the camera. UV.x says which is which.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform;

#include "light.gdshaderinc"

uniform vec3 zenith;
uniform vec3 glow;
// Where the sun is seen. The light comes from higher, so that the ground is never dark.
uniform vec3 sun_disc;

varying vec3 colour;

vec3 sky_toward(vec3 way) {
	float up = max(way.y, 0.0);
	vec3 sky = mix(HAZE, zenith, 1.0 - pow(1.0 - up, 3.5));
	float near_sun = pow(max(dot(way, sun_disc), 0.0), 7.0);
	return mix(sky, glow, 0.8 * near_sun * smoothstep(0.0, 0.05, up));
}

void vertex() {
	if (UV.x > 1.5) {
		vec3 right = normalize(cross(sun_disc, vec3(0.0, 1.0, 0.0)));
		VERTEX = sun_disc * 2600.0 + right * VERTEX.x + cross(right, sun_disc) * VERTEX.y;
		colour = mix(sky_toward(normalize(VERTEX)), vec3(1.0, 0.98, 0.88), COLOR.r);
	} else if (UV.x > 0.5) {
		float turn = TIME * TAU / 3600.0;
		VERTEX.xz = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn))) * VERTEX.xz;
		vec3 cloud = mix(mix(SHADED, HAZE, 0.6) * 1.1, SUNLIT * 0.75 + 0.27, smoothstep(-0.7, 0.3, NORMAL.y));
		colour = mix(sky_toward(normalize(VERTEX)), cloud, smoothstep(0.0, 0.14, normalize(VERTEX).y));
	} else {
		colour = sky_toward(normalize(VERTEX));
	}
	colour = mix(colour, HAZE, smoothstep(1.2, 5.0, MIST));
	VERTEX = mat3(VIEW_MATRIX) * VERTEX;
}

void fragment() {
	ALBEDO = colour;
}
