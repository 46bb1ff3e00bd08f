// Draws lit models with shadows, in WebGL 2.

import { projection } from "./matrix.js";
import { model } from "./meshes.js";

const LAMP = [-7, 17, 6];
const SHADOW_PIXELS = 1024;

const VERTEX = `#version 300 es
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
uniform mat4 camera;
uniform vec4 stand;
uniform float size;
out vec3 at, facing;
void main() {
  mat3 turn = mat3(cos(stand.w), 0, sin(stand.w), 0, 1, 0, -sin(stand.w), 0, cos(stand.w));
  at = stand.xyz + size * (turn * point);
  facing = turn * normal;
  gl_Position = camera * vec4(at, 1);
}`;

const DEPTH_ONLY = `#version 300 es
void main() {}`;

const LIT = `#version 300 es
precision highp float;
in vec3 at, facing;
uniform mat4 lampCamera;
uniform vec3 eye, lamp, paint;
uniform bool isBoard;
uniform sampler2D surface;
uniform highp sampler2DShadow depths;
out vec4 colour;
void main() {
  vec3 n = normalize(facing), toLamp = normalize(lamp - at), toEye = normalize(eye - at);
  vec3 base = isBoard ? texture(surface, at.xz / 9.0 + 0.5).rgb : paint;
  // A faint grain, along the board and up the pieces.
  float across = isBoard ? at.z : at.x + at.z;
  base = pow(base, vec3(2.2)) * (1.0 + 0.025 * sin(47.0 * across + 2.5 * sin(1.9 * at.x + 3.0 * at.y + 11.0 * across)));
  vec4 seen = lampCamera * vec4(at + 0.025 * n, 1);
  vec3 spot = seen.xyz / seen.w * 0.5 + 0.5;
  float lit = 0.0;
  for (int tap = 0; tap < 5; tap++) {
    float angle = 1.2566 * float(tap);
    lit += 0.2 * texture(depths, spot + vec3(0.0016 * cos(angle), 0.0016 * sin(angle), -0.0004));
  }
  float low = isBoard ? 1.0 : mix(0.65, 1.0, smoothstep(0.0, 0.4, at.y));
  float light = (0.2 + 0.1 * n.y + 0.24 * max(dot(n, toEye), 0.0)) * low + 0.66 * lit * max(dot(n, toLamp), 0.0);
  float gloss = lit * pow(max(dot(n, normalize(toLamp + toEye)), 0.0), 44.0) * (isBoard ? 0.04 : 0.3);
  // Edges tend to a middle tone, which outlines white pieces and black alike.
  float rim = isBoard ? 0.0 : 0.85 * pow(1.0 - max(dot(n, toEye), 0.0), 1.6);
  colour = vec4(pow(mix(base * light * (isBoard ? 0.8 : 1.12), vec3(0.1, 0.075, 0.05), rim) + gloss, vec3(1.0 / 2.2)), 1);
}`;

/** @typedef {{ name: string, stand: number[], size: number, paint: number[] }} Thing `stand` is a place and a turn. */

/** Null without WebGL. @param {HTMLCanvasElement} canvas */
export function createRenderer(canvas) {
  const context = canvas.getContext("webgl2");
  if (!context) return null;
  const gl = context;

  /** @param {string} fragment */
  function link(fragment) {
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }

  /** @param {string} name */
  function upload(name) {
    const [{ points, normals, indices }, array] = [model(name), gl.createVertexArray()];
    gl.bindVertexArray(array);
    for (const [location, values] of [points, normals].entries()) {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
    return { array, count: indices.length };
  }

  const [shadowing, lighting] = [link(DEPTH_ONLY), link(LIT)];
  if (!gl.getProgramParameter(lighting, gl.LINK_STATUS)) return null;
  const models = Object.fromEntries([..."pnbrqk", "board"].map((name) => [name, upload(name)]));
  const [depths, frame, lampCamera] = [
    gl.createTexture(),
    gl.createFramebuffer(),
    projection(LAMP, [0, 0, 0], 3),
  ];
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, depths);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  const sharpness = gl.getExtension("EXT_texture_filter_anisotropic");
  if (sharpness) gl.texParameterf(gl.TEXTURE_2D, sharpness.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);

  /** @param {WebGLProgram} program @param {Float32Array} camera @param {Thing[]} things */
  function pass(program, camera, things) {
    const [stand, size, paint, isBoard] = ["stand", "size", "paint", "isBoard"].map((name) =>
      gl.getUniformLocation(program, name),
    );
    gl.uniformMatrix4fv(gl.getUniformLocation(program, "camera"), false, camera);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const thing of things) {
      gl.uniform4fv(stand, thing.stand);
      gl.uniform1f(size, thing.size);
      gl.uniform3fv(paint, thing.paint);
      gl.uniform1i(isBoard, Number(thing.name === "board"));
      gl.bindVertexArray(models[thing.name].array);
      gl.drawElements(gl.TRIANGLES, models[thing.name].count, gl.UNSIGNED_SHORT, 0);
    }
  }

  return {
    /** @param {HTMLCanvasElement} picture of the board's top */
    setSurface(picture) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      gl.generateMipmap(gl.TEXTURE_2D);
    },
    /** @param {Thing[]} pieces @param {number[]} eye @param {Float32Array} camera */
    render(pieces, eye, camera) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
      gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
      gl.useProgram(shadowing);
      pass(shadowing, lampCamera, pieces);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.useProgram(lighting);
      gl.uniformMatrix4fv(gl.getUniformLocation(lighting, "lampCamera"), false, lampCamera);
      gl.uniform3fv(gl.getUniformLocation(lighting, "eye"), eye);
      gl.uniform3fv(gl.getUniformLocation(lighting, "lamp"), LAMP);
      gl.uniform1i(gl.getUniformLocation(lighting, "depths"), 1);
      pass(lighting, camera, [...pieces, { name: "board", stand: [0, 0, 0, 0], size: 1, paint: [0, 0, 0] }]);
    },
    close: () => gl.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}
