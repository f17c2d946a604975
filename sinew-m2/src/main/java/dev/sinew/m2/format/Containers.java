package dev.sinew.m2.format;

import java.util.Map;

/** Tells from a file's first bytes what it is, and explains the things that get mistaken for models. */
final class Containers {
    private Containers() {}

    /** Returns the chunks of a model. A plain file is given as its {@code MD21} chunk. */
    static Map<String, FileBlock> open(FileBlock file) {
        refuseArchives(file);
        String magic = file.tag(0);
        if (magic.equals("MD20")) {
            return Map.of("MD21", file);
        }
        String other = switch (magic) {
            case "" -> "is truncated: it has only " + file.size() + " bytes. Extract the file again.";
            case "SKIN" -> "is a model's .skin file. Open the .m2 beside it.";
            case "AFM2", "AFSA", "AFSB" -> "is a model's .anim file. Open the .m2 beside it.";
            case "SKL1", "SKS1", "SKB1" -> "is a model's .skel file. Open the .m2 beside it.";
            case "BLP1", "BLP2" -> "is a BLP texture, not a model.";
            case "MDLX" -> "is a Warcraft III or alpha-client MDX model, which is another format than M2.";
            default -> file.startsWithTag() ? "" : "is not an M2 model: it starts with neither MD20 nor a chunk.";
        };
        if (!other.isEmpty()) {
            throw file.bad(other);
        }
        Map<String, FileBlock> chunks = file.chunks("MD21", "SFID", "TXID", "AFID", "SKID", "PABC", "PADC", "PEDC");
        FileBlock body = chunks.get("MD21");
        if (body == null || !body.tag(0).equals("MD20")) {
            throw file.bad("is not an M2 model: it has no MD21 chunk with an MD20 header.");
        }
        return chunks;
    }

    static void refuseArchives(FileBlock file) {
        switch (file.tag(0)) {
            case "MPQ\u001a", "MPQ\u001b" ->
                throw file.bad("is an MPQ archive. Extract the .m2 with its .skin, .anim and .blp files first, "
                        + "for example with Ladik's MPQ Editor or `smpq -x`, and open the .m2.");
            case "PTCH" ->
                throw file.bad("is a PTCH delta from a patch archive, not a whole file. Extract it with the base "
                        + "archive and its patches opened together, so that the tool applies the delta.");
            case "BLTE" ->
                throw file.bad("is still BLTE-encoded CASC data. Extract it with a CASC tool such as wow.export.");
            default -> {}
        }
    }
}
