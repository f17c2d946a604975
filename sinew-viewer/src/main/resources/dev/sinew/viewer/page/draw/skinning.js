// Replaces three.js's skinning, which blends four joints, with one that blends eight and needs no bind matrix.

import { InterleavedBuffer, InterleavedBufferAttribute, ShaderChunk } from 'three';

/** @param {string} code */
const whenSkinned = (code) => `\n#ifdef USE_SKINNING\n${code}\n#endif\n`;

ShaderChunk.skinning_pars_vertex += whenSkinned(`
  attribute vec4 lightIndex;
  attribute vec4 lightWeight;
  mat4 blendFour(vec4 index, vec4 weight) {
    return weight.x * getBoneMatrix(index.x) + weight.y * getBoneMatrix(index.y)
        + weight.z * getBoneMatrix(index.z) + weight.w * getBoneMatrix(index.w);
  }`);
ShaderChunk.skinbase_vertex = whenSkinned(`
  mat4 blended = blendFour(skinIndex, skinWeight);
  if (lightWeight.x > 0.0) blended += blendFour(lightIndex, lightWeight);`);
ShaderChunk.skinning_vertex = whenSkinned('transformed = (blended * vec4(transformed, 1.0)).xyz;');
ShaderChunk.skinnormal_vertex = whenSkinned('objectNormal = mat3(blended) * objectNormal;');

/**
 * @param {import('three').BufferGeometry} geometry
 * @param {Part} part with eight influences a vertex, heaviest first
 */
export function addInfluences(geometry, { slots, weights }) {
  for (const [name, numbers] of Object.entries({ Index: slots, Weight: weights })) {
    const buffer = new InterleavedBuffer(numbers, 8);
    geometry.setAttribute(`skin${name}`, new InterleavedBufferAttribute(buffer, 4, 0));
    geometry.setAttribute(`light${name}`, new InterleavedBufferAttribute(buffer, 4, 4));
  }
}
