// A costume in a pose. The joints' matrices come from Sinew, in model space; nothing here animates.

import * as THREE from 'three';

export class Figure extends THREE.Group {
  #costume;
  #joints;
  #skeletons;
  #meshes;

  /**
   * @param {import('./costume.js').Costume} costume
   * @param {THREE.Material} [paint] in place of the costume's materials
   */
  constructor(costume, paint) {
    super();
    this.#costume = costume;
    this.#joints = costume.parents.map(() => new THREE.Bone());
    this.#skeletons = costume.skins.map(
      ({ joints, inverses }) =>
        new THREE.Skeleton(
          joints.map((joint) => this.#joints[joint]),
          inverses,
        ),
    );
    this.#meshes = costume.parts.map(({ skin, geometry, material, order }) => {
      const skeleton = this.#skeletons[skin];
      // A rigid part is placed by its own matrix, which lets three.js see that it is mirrored.
      const mesh =
        skeleton.bones.length === 1
          ? new THREE.Mesh(geometry, paint ?? material)
          : Object.assign(new THREE.SkinnedMesh(geometry, paint ?? material), {
              skeleton,
              boundingSphere: new THREE.Sphere(),
            });
      mesh.castShadow = mesh.receiveShadow = !(paint ?? material).transparent;
      mesh.renderOrder = order;
      mesh.frustumCulled = mesh.matrixAutoUpdate = false;
      this.add(mesh);
      return mesh;
    });
  }

  /** @param {Float32Array} pose each joint's matrix, and then the morph weights */
  setPose(pose) {
    this.#joints.forEach((joint, index) => joint.matrixWorld.fromArray(pose, 16 * index));
    this.#costume.parts.forEach(({ skin, morphs }, index) => {
      const mesh = this.#meshes[index];
      const { bones, boneInverses } = this.#skeletons[skin];
      if (bones.length === 1) {
        mesh.matrix.multiplyMatrices(bones[0].matrixWorld, boneInverses[0]);
      }
      if (morphs.length > 0) {
        mesh.morphTargetInfluences = morphs.map((morph) => pose[16 * this.#joints.length + morph]);
      }
    });
  }

  /** @param {boolean[]} shown for each part */
  showParts(shown) {
    this.#meshes.forEach((mesh, part) => (mesh.visible = shown[this.#costume.parts[part].shownWith]));
  }

  dispose() {
    this.removeFromParent();
    this.#skeletons.forEach((skeleton) => skeleton.dispose());
  }
}
