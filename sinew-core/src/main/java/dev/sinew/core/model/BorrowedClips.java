package dev.sinew.core.model;

import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.internal.retarget.Retargeter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Adds one model's clips to another's, under names that tell them apart. */
final class BorrowedClips {
    /** What exporters call a clip when nobody named it. */
    private static final Pattern ANONYMOUS =
            Pattern.compile("(?i).*mixamo\\.com.*|(.*\\|)?(take ?0*1|layer0|unreal take|animation[ _]?0?)|");

    final List<ClipSource> sources;
    final Map<Integer, ClipOrigin> origins;

    /** Starts from the clips that a model has. */
    BorrowedClips(List<ClipSource> sources, Map<Integer, ClipOrigin> origins) {
        this.sources = new ArrayList<>(sources);
        this.origins = new HashMap<>(origins);
    }

    void borrow(Model lender, Retargeter retargeter) {
        Set<String> taken =
                sources.stream().map(source -> source.info().name()).collect(Collectors.toCollection(HashSet::new));
        int first = sources.size();
        int sole = lender.soleClip().orElse(-1);
        for (int clip = 0; clip < lender.clips().size(); clip++) {
            ClipInfo info = lender.clips().get(clip);
            if (info.playback() == ClipInfo.Playback.GLOBAL) {
                continue;
            }
            boolean rename = taken.contains(info.name())
                    || ANONYMOUS.matcher(info.name()).matches();
            String file = lender.name();
            String name = unique(!rename ? info.name() : clip == sole ? file : file + "/" + info.name(), taken);
            int next = info.nextVariation() < 0 ? -1 : first + info.nextVariation();
            ClipOrigin origin = new ClipOrigin(lender, clip, retargeter.method(), retargeter.unmatchedJoints());
            origins.put(sources.size(), origin);
            sources.add(new ClipSource(
                    new ClipInfo(name, info.duration(), info.playback(), info.streamed(), next), () -> {
                        ClipCurves curves = retargeter.carry().apply(lender.curves(origin.clip()));
                        return new ClipCurves(name, curves.duration(), curves.channels(), curves.events());
                    }));
        }
    }

    /** The only clip that can be played, or else the only one that is not an empty take. */
    static OptionalInt sole(List<ClipInfo> clips) {
        int[] played = IntStream.range(0, clips.size())
                .filter(clip -> clips.get(clip).playback() != ClipInfo.Playback.GLOBAL)
                .toArray();
        // Mixamo passes on the "Take 001" of the model that was uploaded, whatever is in it.
        boolean mixamo = clips.stream()
                .anyMatch(clip -> clip.duration() > 0 && clip.name().contains("mixamo.com"));
        int[] kept = IntStream.of(played)
                .filter(clip -> played.length == 1
                        || (clips.get(clip).duration() > 0
                                && !(mixamo && clips.get(clip).name().contains("Take 001"))))
                .toArray();
        return kept.length == 1 ? OptionalInt.of(kept[0]) : OptionalInt.empty();
    }

    private static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int n = 2; !taken.add(name); n++) {
            name = wanted + "-" + n;
        }
        return name;
    }
}
