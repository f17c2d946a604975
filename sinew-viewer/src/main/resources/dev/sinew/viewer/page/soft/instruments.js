// The instruments as they are drawn. Each is about 1 long, works at its origin, and is held up its y axis.

import * as THREE from 'three';

const STEEL = new THREE.MeshStandardMaterial({ color: 0xd5dce6, metalness: 0.55, roughness: 0.3 });
const GRIP = new THREE.MeshStandardMaterial({ color: 0x3f8f9c, roughness: 0.45 });

/**
 * A flat piece, thin along z.
 * @param {number[][]} outline
 * @param {number} thickness
 */
function plate(outline, thickness) {
  const shape = new THREE.Shape(outline.map(([x, y]) => new THREE.Vector2(x, y)));
  return new THREE.ExtrudeGeometry(shape, { depth: thickness, bevelEnabled: false }).translate(0, 0, -thickness / 2);
}

/** @param {[THREE.BufferGeometry, THREE.Material][]} pieces */
function assemble(pieces) {
  const meshes = pieces.map(([geometry, material]) => new THREE.Mesh(geometry, material));
  meshes.forEach((mesh) => (mesh.castShadow = true));
  return new THREE.Group().add(...meshes);
}

/** Its edge faces +x. */
export function scalpel() {
  // prettier-ignore
  const blade = [[0, 0], [0.035, 0.03], [0.06, 0.09], [0.065, 0.22], [0.04, 0.25], [0.04, 0.33], [0, 0.33]];
  // prettier-ignore
  const handle = [[0.005, 0.29], [0.035, 0.29], [0.06, 0.4], [0.06, 0.7], [0.045, 1], [-0.005, 1], [-0.02, 0.7], [-0.02, 0.4]];
  return assemble([
    [plate(blade, 0.004), STEEL],
    [plate(handle, 0.025), GRIP],
  ]);
}

/** Its arms part along z. */
export function forceps() {
  // prettier-ignore
  const arm = [[-0.005, -0.02], [0.005, -0.02], [0.035, 0.42], [0.03, 0.6], [-0.03, 0.6], [-0.035, 0.42]];
  // prettier-ignore
  const spring = [[-0.03, -0.42], [0.03, -0.42], [0.022, 0], [-0.022, 0]];
  return assemble(
    [-1, 1].flatMap((side) => [
      [
        plate(arm, 0.01)
          .rotateX(0.07 * side)
          .translate(0, 0, 0.012 * side),
        STEEL,
      ],
      [
        plate(spring, 0.01)
          .rotateX(-0.115 * side)
          .translate(0, 1.01, 0.005 * side),
        STEEL,
      ],
    ]),
  );
}

/** A half circle in the jaws of a holder. */
export function needle() {
  const radius = 0.08;
  return assemble([
    [new THREE.TorusGeometry(radius, 0.006, 6, 20, Math.PI).translate(-radius, 0, 0), STEEL],
    [new THREE.CylinderGeometry(0.022, 0.009, 0.9, 8).translate(-1.7 * radius, 0.5, 0), STEEL],
  ]);
}

/**
 * Stands an instrument at a point.
 * @param {THREE.Object3D} instrument
 * @param {THREE.Vector3} point
 * @param {THREE.Vector3} handle the way to its other end
 * @param {THREE.Vector3} ahead the way that its x axis should face, as nearly as it can
 */
export function hold(instrument, point, handle, ahead) {
  const y = handle.clone().normalize();
  const z = ahead.clone().cross(y).normalize();
  instrument.position.copy(point);
  instrument.quaternion.setFromRotationMatrix(new THREE.Matrix4().makeBasis(y.clone().cross(z), y, z)).normalize();
}
