//! Scripts come from other people.

use std::time::Duration;

use haymaker_core::playtest::Runner;

use super::*;

#[track_caller]
fn error_of(script: &str) -> String {
    let play = Stage::full().start(&format!("{script}\nprint('it went on')"));
    assert_eq!(play.lines.len(), 1, "{script}: {:?}", play.lines);
    play.said(Tone::Error).remove(0)
}

#[test]
fn nothing_leads_to_files_processes_or_other_code() {
    let mut play = Stage::full().start("");
    for name in [
        "io",
        "os",
        "package",
        "require",
        "debug",
        "load",
        "loadfile",
        "dofile",
        "collectgarbage",
        "string.dump",
        "('').dump",
    ] {
        play.expect(name, "nil");
    }
}

#[test]
fn a_binary_chunk_is_refused() {
    let stage = Stage::full();
    let mut setup = stage.setup("");
    setup.scripts.insert("player.lua".to_owned(), "\x1bLuaT\0".to_owned());
    assert!(Play::of(&setup, stage.folder).said(Tone::Error)[0].contains("binary chunk"));
}

#[test]
fn no_way_of_catching_errors_swallows_the_cap_on_instructions() {
    for script in [
        "spin()",
        "pcall(spin)",
        "while true do pcall(spin) end",
        "xpcall(spin, spin)",
        "xpcall(error, spin)",
        "coroutine.resume(coroutine.create(spin))",
        "pcall(coroutine.wrap(spin))",
        "pcall(function() local it <close> = setmetatable({}, {__close = spin}); spin() end)",
        "pcall(table.sort, {1, 2, 3}, spin)",
        "while true do g.getPosition() end",
    ] {
        let error = error_of(&format!("local function spin() while true do end end {script}"));
        assert!(
            error.starts_with("player.lua") && error.contains("5,000,000 instructions"),
            "{script}: {error}"
        );
    }
    assert!(error_of("setmetatable({}, {__gc = print})").contains("__gc is not available"));
}

#[test]
fn memory_is_capped_too() {
    for script in [
        "hoard()",
        "pcall(hoard)",
        "coroutine.resume(coroutine.create(hoard))",
        "pcall(string.rep, 'x', 1e9)",
    ] {
        let error = error_of(&format!(
            "local function hoard() local all = {{}} for n = 1, 999 do all[n] = ('x'):rep(1e6) .. n end end {script}"
        ));
        assert!(error.contains("32 MiB"), "{script}: {error}");
    }
}

#[test]
fn ordinary_errors_can_be_caught() {
    Stage::full()
        .start("")
        .expect("pcall(error, 'oops')", "false, oops")
        .expect("xpcall(error, string.upper, 'oops')", "false, OOPS");
}

#[test]
fn an_error_halts_only_its_own_script_until_that_is_reloaded() {
    let mut play = Stage::full().start("function update()\nlocal it = nil + 1 end");
    play.obey(Order::Step(vec![Input::default(); 30]));
    assert_eq!(
        play.lines.drain(..).map(|line| line.place).collect::<Vec<_>>(),
        [Some(("player.lua".to_owned(), Some(3)))]
    );
    play.expect("g.getAnimationTime()", "0.5");
    play.obey(Order::Reload(
        "player.lua".to_owned(),
        "function update() print('mended') end".to_owned(),
    ));
    assert_eq!(play.frame().said(Tone::Print), ["mended"]);
}

#[test]
fn a_script_that_would_be_stuck_inside_lua_is_stopped() {
    for script in [
        "string.find(('a'):rep(60), ('a-'):rep(9) .. 'b')",
        "string.gsub(('a'):rep(60), ('(%w*)'):rep(9) .. '%1b', '')",
        "for _ in ('('):rep(1e6):gmatch('%b()') do end",
        "string.find(('a'):rep(2e6), ('a'):rep(1e6) .. 'b', 1, true)",
        "pcall(string.rep, '', 1e18)",
        "table.move({}, 1, 1e18, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
    ] {
        let errors = Stage::full().start(script).said(Tone::Error);
        assert!(errors[0].contains("without returning"), "{script}: {errors:?}");
    }
    let mut play = Stage::full().start("long = ('key = [value]; '):rep(20000)");
    play.expect("select(2, long:gsub('(%w+)%s*=%s*(%b[])%f[;]', '%2'))", "20000");
    play.expect(
        "long:match('^(.-) '), long:find('; ', -3, true), ('a]'):match('[]]')",
        "key, 299999, ]",
    );
    play.expect("('a'):find('[a')", "malformed pattern (missing ']')");
}

#[test]
fn a_slow_script_holds_up_nobody_and_its_thread_ends() {
    let (stage, (alive, ended)) = (Stage::full(), std::sync::mpsc::channel::<()>());
    let script = "local text = ('a'):rep(1e6) while true do text:upper() end";
    let mut runner = Runner::start(stage.setup(script), move || _ = &alive);
    let outcome = std::iter::repeat_with(|| runner.receive(Duration::from_millis(50)).transpose())
        .flatten()
        .next();
    assert_eq!(
        outcome.unwrap().unwrap_err(),
        "player.lua has not returned for 5 seconds, so the run was stopped"
    );
    drop(runner);
    assert!(ended.recv().is_err());
}

#[test]
fn what_lua_leaves_to_chance_is_the_same_in_every_run() {
    let script = "local names = {}
        for key in pairs({pear = 1, fig = 2, apple = 3, 4, [true] = 5}) do names[#names + 1] = tostring(key) end
        print(table.concat(names, ' '), next({b = 1, a = 2})); math.randomseed(); print(math.random(1e9), {}, print)";
    let [first, second] = [(); 2].map(|()| Stage::full().start(script).said(Tone::Print));
    assert_eq!((first[0].as_str(), &first), ("1 apple fig pear true\ta\t2", &second));
}

#[test]
fn the_definitions_for_editors_list_just_what_there_is() {
    let definitions = include_str!("../../../assets/playtest/api.lua").lines();
    let mut names: Vec<_> = definitions
        .filter_map(|line| line.strip_prefix("function gameObject.")?.split('(').next())
        .chain(["id"])
        .collect();
    names.sort_unstable();
    Stage::full()
        .start("names = {} for name in pairs(g) do names[#names + 1] = name end")
        .expect("table.concat(names, ' ')", &names.join(" "));
}
