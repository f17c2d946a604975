package dev.sinew.core.model;

import dev.sinew.core.clip.ClipBinding;
import dev.sinew.core.clip.ClipCurves;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adds one model's clips to another's, under names that tell them apart. */
final class BorrowedClips {
    /** What exporters call a clip when nobody named it. */
    private static final Pattern ANONYMOUS =
            Pattern.compile("(?i).*mixamo\\.com.*|(.*\\|)?(take ?0*1|layer0|unreal take|animation[ _]?0?)|");

    private BorrowedClips() {}

    static List<ClipSource> append(List<ClipSource> own, List<ClipSource> borrowed, String file, ClipBinding binding) {
        Set<String> taken =
                own.stream().map(source -> source.info().name()).collect(Collectors.toCollection(HashSet::new));
        List<ClipSource> played = borrowed.stream()
                .filter(source -> source.info().playback() != ClipInfo.Playback.GLOBAL)
                .toList();
        // Mixamo's files carry an empty "Take 001" beside the one clip that matters.
        boolean single = played.size() == 1
                || played.stream()
                                .filter(source -> source.info().duration() > 0)
                                .count()
                        == 1;
        List<ClipSource> all = new ArrayList<>(own);
        for (ClipSource source : played) {
            ClipInfo info = source.info();
            boolean rename = taken.contains(info.name())
                    || ANONYMOUS.matcher(info.name()).matches();
            boolean main = single && (played.size() == 1 || info.duration() > 0);
            String name = unique(!rename ? info.name() : main ? file : file + "/" + info.name(), taken);
            int next = info.nextVariation() < 0 ? -1 : own.size() + info.nextVariation();
            all.add(new ClipSource(new ClipInfo(name, info.duration(), info.playback(), info.streamed(), next), () -> {
                ClipCurves curves = binding.bind(source.reader().get());
                return new ClipCurves(name, curves.duration(), curves.channels(), curves.events());
            }));
        }
        return all;
    }

    private static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int n = 2; !taken.add(name); n++) {
            name = wanted + "-" + n;
        }
        return name;
    }
}
