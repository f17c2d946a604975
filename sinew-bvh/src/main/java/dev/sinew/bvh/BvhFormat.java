package dev.sinew.bvh;

import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.format.ImportOptions;
import dev.sinew.core.format.ModelFile;
import dev.sinew.core.format.ModelFormat;
import dev.sinew.core.model.Model;
import dev.sinew.core.support.Budget;
import dev.sinew.core.support.Tokenizer;
import java.util.List;

/** BVH as one format among others; see {@link Bvh}. */
public final class BvhFormat implements ModelFormat {
    private static final String FIRST_WORD = "HIERARCHY";
    private static final Tokenizer.Syntax SYNTAX = new Tokenizer.Syntax("#", "{}:");

    /** Makes the format, which keeps no state. */
    public BvhFormat() {}

    @Override
    public String name() {
        return "BVH";
    }

    @Override
    public List<String> extensions() {
        return List.of("bvh");
    }

    @Override
    public boolean recognises(ModelFile file) {
        return file.opening().regionMatches(true, 0, FIRST_WORD, 0, FIRST_WORD.length());
    }

    @Override
    public Model read(ModelFile file, ImportOptions options) {
        Tokenizer text = new Tokenizer(file.name(), file.bytes(), SYNTAX);
        if (!text.keyword().equalsIgnoreCase(FIRST_WORD)) {
            throw file.bad(
                    file.opening().isEmpty() ? "is empty" : "is not a BVH file, which begins with " + FIRST_WORD);
        }
        HierarchySection hierarchy = new HierarchySection(text);
        MotionSection motion = new MotionSection(text, hierarchy, new Budget(options, file.bytes().length), options);
        String name = file.stem();
        List<ClipSource> clips = motion.isEmpty()
                ? List.of()
                : List.of(new ClipSource(
                        new ClipInfo(name, motion.duration(), ClipInfo.Playback.LOOP), () -> motion.curves(name)));
        return new Model(name, hierarchy.skeleton(), List.of(), List.of(), clips);
    }
}
