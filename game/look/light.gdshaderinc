// One sun, one haze and one mist for everything, which Daylight sets for the hour.
// Colours are sRGB, as the Compatibility renderer takes them.
global uniform vec3 SUN;
global uniform vec3 SUNLIT;
global uniform vec3 SHADED;
global uniform vec3 HAZE;
// It is about 1 on a misty morning, and more at the edge of the world.
global uniform float MIST;

float haze_at(vec3 from_camera) {
	float far = dot(from_camera, from_camera);
	return far / (far + 170000.0);
}

// How much of a place the haze and the sea mist hide. The mist lies low, and leaves the next gates clear.
float air_at(vec3 place, vec3 eye) {
	float far = dot(place - eye, place - eye);
	float height = max(place.y, 0.0);
	float mist = MIST * far / (far + 26000.0) * 36.0 / (36.0 + height * height);
	return 1.0 - 170000.0 / (far + 170000.0) * max(1.0 - mist, 0.0);
}

vec3 light_on(vec3 normal) {
	return mix(SHADED, SUNLIT, smoothstep(-0.15, 0.8, dot(normal, SUN))) * (0.94 + 0.06 * normal.y);
}

// The ground map covers 768 m about the origin.
vec2 on_map(vec3 place) {
	return place.xz / 768.0 + 0.5;
}
