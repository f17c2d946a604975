package dev.sinew.m2.model;

import dev.sinew.core.mesh.Texture;
import dev.sinew.m2.format.M2Texture;
import java.util.Optional;

/**
 * One of a model's texture slots, and what was found for it.
 *
 * @param wanted the slot as the file has it
 * @param texture empty where the file is missing, or the game would choose it and none was supplied
 */
public record TextureSlot(M2Texture wanted, Optional<Texture> texture) {}
