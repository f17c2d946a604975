package dev.sinew.bench.soft;

/** The bodies whose steps are timed. */
public enum TimedBody {
    SPOT("spot"),
    /** Stiff enough to sag no more than Jolt's does. */
    FIRM_SPOT("spot at 1.2 MPa"),
    PAD("pad"),
    STIFF_LIVER("stiff liver"),
    TIGHT_LIVER("liver, ratio 0.49"),
    LIVER("liver");

    final String title;

    TimedBody(String title) {
        this.title = title;
    }

    /** Takes the meshes as {@link Specimens#open} does. */
    BodyRecipe specimen(String spot, String liver) {
        return switch (this) {
            case SPOT -> Specimens.of(Specimens.open(spot));
            case FIRM_SPOT -> SPOT.specimen(spot, liver).withYoungs(1.2e6);
            case PAD -> Specimens.pad();
            case STIFF_LIVER -> Specimens.of(Specimens.open(liver));
            case TIGHT_LIVER -> LIVER.specimen(spot, liver).withPoisson(0.49);
            case LIVER -> Specimens.liver(Specimens.open(liver));
        };
    }
}
