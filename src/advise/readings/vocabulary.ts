// The vocabularies that several readings share.

/** Everyday words that neither narrow a wish nor give it a second job. */
export const FILLERS = `able accident accidental agent ai already altogether annoying anymore assistant attempt auto automatic automate away back basic bit bot careful case certain clear code codebase come eg e.g end_up ensure entire etc file forever get give go goes gone good got great guarantee habit hand_it happen hate help hey hook idea just keep kept kind kinda let like little look_like love made make matter maybe mean mistake need nice now ok okay ought out outright over own period possible project proper put quick quiet repo repository right rule run ran see set_up setup sick similar simple sneak sometimes somehow soon sort stay still straight stuff sure take tend thanks through time tired try use used using usual want wanna way whole wish work worry worried scared afraid add_a_hook create_a_hook write_a_hook install_a_hook fed_up each_time no_matter_what no_exceptions under_any_circumstances acceptable actual along anyway around aside awful bad behind_my_back best better bother brand bunch cause correct crazy decide driving easy else enough expect fine forget forgot glad going handy happy hard hope horrible important insist instance intend keen know known lazy let_us lets lot manage many mind moment most much myself nuts often particular plain please point pretty ready refrain regardless remember respect right_away seem single somewhere specific start_to stupid supposed terrible thank think throughout tiny typical unexpected useful whatsoever whichever wherever wonder worth yet at_all at_any_point by_itself on_its_own of_course for_good in_place as_it_goes as_well the_like and_friends and_so_on from_now_on one_day last_time myself the_model in_the_first_place without_me_asking without_having_to_ask no_need amount appear approach become begin_to bring came care chance_to  comfortable cool deal decent dumb  fair feel figure find found follow_up free funny gonna guess handle hear helpful  kindly learn likely live mechanism need_be never_mind  notice offer option pick reason reliable sense serious show_up sit situation sorry step suddenly switch_on tried turn_out turn_up ugly wind_up all_day spin_up or_other and_other keep_missing yeah business sacred shut_up tempt instead_of_me look_at look_over take_a_look hang_on chance risk_of cannot_stand dare random course goal_is id_love job nag_me once_and_for_all surprise trust mess_up screw_up wreck`;

export const NOT =
  'no not never dont doesnt cant cannot wont shouldnt mustnt isnt arent nobody nothing none neither nor didnt hasnt havent';
export const REFUSE = `${NOT} block deny forbid forbidden ban prevent stop disallow prohibit refuse reject guard guardrail protect protection
  catch intercept bar veto restrict impossible off_limits hands_off keep_out keep_away keep_claude keep_it keep_the_agent
  out_of away_from alone untouched hands off_the_table resist nervous scared afraid worried worry no_longer nowhere halt abort bounce turn_down hold_the hold_any hold_off safeguard safety safety_net seatbelt shield lock_down avoid hold_back illegal unacceptable`;
/** These go with a refusal, and are none by themselves. */
export const WITH_REFUSAL =
  'allow permit may more against before leave safe acceptable detect detection check scan spot flag';
export const ASK = `ask confirm confirmation my_okay my_blessing run_it_by my_say to_okay to_ok a_say authorise authorisation by_me past_me permit_me approve approval permission consent prompt_me prompt_before prompt_first check_with check_in sign_off
  signoff say_so go_ahead my_ok an_ok warn heads_up agree`;
export const WITH_ASKING =
  'before first without unless until require explicit prior wait human say tell pause double_check me_know checkpoint';
export const REQUIRE =
  'must require enforce force insist mandatory has_to have_to need should make_sure ensure always only';

export const EDIT = `edit write wrote written rewrite change modify modification touch save alter update overwrite create produce
  mess tamper fiddle tweak meddle patch`;
export const ADD =
  'add insert introduce put slip sprinkle write wrote written leave sneak include slap stick throw new';
export const SHELL = 'shell bash terminal command cli execute line';
export const TELL =
  'tell told show give feed feedback report inject load surface know inform hand pass send read aware brief print provide remind';
export const SECRET = `secret key token credential apikey password passphrase pat creds`;
export const WITH_SECRET =
  'api aws github stripe openai access private auth cloud real sensitive value string contain include leak expose';
export const LOCKS =
  'lockfile lock_file package_lock package_lock.json yarn.lock pnpm_lock.yaml poetry.lock uv.lock cargo.lock';
export const TESTS = 'test suite spec pytest jest vitest rspec';
export const PASS = 'pass succeed success green fail failure red broken break clean happy error check verify';

export const FINISH = `finish done complete completion stop each_turn every_turn the_turn a_turn its_turn each_response every_response
  wrap hand_back hand_over hand_control hand_things hand_work hand_it call_it declare claim end is_ready is_over`;
export const WITH_FINISH =
  'before after once until turn control day task job response respond reply answer say said long off victory';
export const START = 'start startup begin beginning launch open boot kick_off new_session fire_up';
export const WITH_START = 'session new fresh conversation chat first upon front upfront';
export const QUIT = 'end exit quit close over finish leave afterwards';
