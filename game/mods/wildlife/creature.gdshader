// Moves the parts of many copies of one animal. UV.x says which part a vertex is, and each copy's
// custom data holds the phase of its movement, how lively that is, and how far its head is down.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "res://look/light.gdshaderinc"

varying vec3 lit;

// In the order of Part in creatures.gd.
const int WING = 1;
const int LEG = 2;
const int OTHER_LEG = 3;
const int HEAD = 4;
const int TAIL = 5;
// The heights and the z at which legs and a neck join a body.
const float HIP = 0.5;
const vec2 NECK = vec2(0.68, -0.32);

void vertex() {
	int part = int(UV.x + 0.5);
	float beat = sin(INSTANCE_CUSTOM.x) * INSTANCE_CUSTOM.y;
	if (part == WING) {
		VERTEX.y += abs(VERTEX.x) * (0.75 * beat + 0.15 * INSTANCE_CUSTOM.y);
		VERTEX.x *= mix(0.16, 1.0, min(INSTANCE_CUSTOM.y * 5.0, 1.0));
	} else if (part == LEG || part == OTHER_LEG) {
		VERTEX.z += (HIP - VERTEX.y) * (part == LEG ? beat : -beat) * 0.6;
	} else if (part == HEAD) {
		float nod = INSTANCE_CUSTOM.z;
		VERTEX.yz = NECK + mat2(vec2(cos(nod), -sin(nod)), vec2(sin(nod), cos(nod))) * (VERTEX.yz - NECK);
	} else if (part == TAIL) {
		VERTEX.x += VERTEX.z * beat * 0.5;
	}
	vec3 place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 light = light_on(normalize(mat3(MODEL_MATRIX) * NORMAL));
	lit = mix(COLOR.rgb * light, HAZE, air_at(place, CAMERA_POSITION_WORLD));
}

void fragment() {
	ALBEDO = lit;
}
