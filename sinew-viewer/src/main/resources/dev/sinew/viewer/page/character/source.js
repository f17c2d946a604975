// The model that a borrowed clip was made for, playing it beside the borrower.

import * as THREE from 'three';
import { byId, input, setText } from '../common/dom.js';
import { Costume } from '../draw/costume.js';
import { Figure } from '../draw/figure.js';
import { SkeletonOverlay } from './overlays.js';

const METHODS = { SAME_RIG: 'the same rig', HUMANOID: 'humanoid to humanoid', JOINT_NAMES: 'by joint names' };

export class SourceFigure {
  group = new THREE.Group();
  /** From the borrower to the lender. */
  aside = new THREE.Vector3();
  /** @type {{costume: Costume, mesh: Figure, skeleton: SkeletonOverlay} | undefined} */
  #lender;

  /** @param {Packets['lender']} mesh */
  async dress(mesh) {
    const costume = await Costume.load(mesh);
    this.#lender?.mesh.dispose();
    this.#lender?.costume.dispose();
    this.#lender = { costume, mesh: new Figure(costume), skeleton: new SkeletonOverlay(mesh.parents) };
    this.group.clear().add(this.#lender.mesh, this.#lender.skeleton);
    this.group.visible = false;
  }

  /** @param {Packets['source']} source */
  describe({ model, clip, method, unmatched, aside }) {
    this.aside.fromArray(aside);
    setText('source-model', model);
    setText('source-clip', clip);
    setText('source-method', METHODS[method]);
    setText('source-unmatched', unmatched.length > 0 ? `No match for ${unmatched.join(', ')}.` : '');
  }

  /** @param {Float32Array | undefined} pose none while the clip is not borrowed */
  setPose(pose) {
    byId('source-section').hidden = !pose;
    this.group.visible = pose !== undefined && input('show-source').checked;
    if (!pose || !this.#lender) {
      return;
    }
    const { costume, mesh, skeleton } = this.#lender;
    mesh.visible = input('show-mesh').checked;
    skeleton.visible = input('show-skeleton').checked || costume.parts.length === 0;
    mesh.setPose(pose);
    skeleton.setPose(pose);
  }
}
