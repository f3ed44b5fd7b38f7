// Moves a MeshKit mesh: UV.x picks a joint, and UV.y says how far the wind moves the vertex.
#include "light.gdshaderinc"

uniform mat4 joints[12];
uniform float bob = 0.0;

varying vec3 lit;
#ifdef HAS_OUTLINE
varying float outline;
#endif

void vertex() {
	int number = int(UV.x + 0.5) & 15;
	if (number > 0) {
		mat4 joint = joints[number];
		VERTEX = (joint * vec4(VERTEX, 1.0)).xyz;
		NORMAL = mat3(joint) * NORMAL;
	}
	vec3 place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	if (UV.y > 0.0) {
		float gust = sin(TIME * 1.7 + place.x * 0.21 + place.z * 0.13);
		float flutter = sin(TIME * 7.0 + place.x * 2.3 + place.z * 2.9);
		VERTEX += UV.y * vec3(gust + 0.3 * flutter, 0.2 * flutter, 0.5 * gust + 0.4 * flutter);
	}
	if (bob > 0.0) {
		float swell = TIME * 1.6 + MODEL_MATRIX[3].x * 0.7 + MODEL_MATRIX[3].z * 0.5;
		VERTEX += bob * vec3(cos(swell * 0.8) * VERTEX.y * 0.5, sin(swell), 0.0);
	}
	vec3 light = light_on(normalize(mat3(MODEL_MATRIX) * NORMAL));
#ifdef HAS_OUTLINE
	// The outline is about as wide on the screen at any distance, and no haze dims it.
	outline = step(15.5, UV.x);
	VERTEX += NORMAL * outline * clamp(0.003 * distance(place, CAMERA_POSITION_WORLD), 0.02, 0.22);
	lit = COLOR.rgb * light;
#else
	lit = mix(COLOR.rgb * light, HAZE, air_at(place, CAMERA_POSITION_WORLD));
#endif
}
