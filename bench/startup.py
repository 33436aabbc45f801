"""What b17c costs before a command does any work."""

from harness import B17C, Bench, program


def run(bench: Bench) -> None:
    commands = {
        "starting any program (`true`)": [program("true")],
        "`--version`": [str(B17C), "--version"],
        "`help`, which reads the pipeline and every manifest": [str(B17C), "help"],
    }
    for label, command in commands.items():
        bench.figure(label, bench.time(command, runs=101).seconds * 1000, "ms")
    bench.figure("peak memory of `help`", bench.peak_megabytes([B17C, "help"]), "MB")
