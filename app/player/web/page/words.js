// The page's own words, in the languages of std. They are needed before any pack has loaded.

const en = {
  loading: "Loading",
  reload: "Reload",
  close: "Close",
  cancel: "Cancel",
  fullScreen: "Full screen",
  more: "More",
  licences: "Licences",
  sideways: "Turn your phone sideways to play.",
  noWebGl:
    "This game needs WebGL 2. Turn on your browser's graphics acceleration, or try another browser.",
  tooOld: "This browser is too old for this game. Please update it.",
  noDownload: "The game could not be downloaded. Check your connection, and reload.",
  slowDownload: "Some pictures and sounds have not come yet. The game keeps trying.",
  cannotStart: "The game cannot start.",
  crashed: "The game has stopped. Reload to go on from your last save.",
  lostGraphics: "The browser has taken the game's graphics away. If they do not come back, reload.",
  noStorage:
    "This browser does not let the game save. You can play, but will lose your progress when you leave.",
  openReplay: "Open a replay…",
  openReplayOrPack: "Open a replay or a pack…",
  cannotOpen: "That file cannot be opened.",
  notAFile: "Drop a replay or a zip file, not a folder.",
  tooLarge: "That file is too large.",
  edits: "Your saved edits are only in this page.",
  download: "Download",
  joinTitle: "Join a game",
  address: "Server address",
  code: "Join code, if it has one",
  join: "Join",
  joining: "Joining…",
  cannotJoin: "Could not join:",
  disconnected: "The connection to the server has ended.",
};

/** @typedef {keyof typeof en} Word */

/** @type {Record<string, Record<Word, string> | undefined>} */
const translations = {
  en,
  ko: {
    loading: "불러오는 중",
    reload: "새로 고침",
    close: "닫기",
    cancel: "취소",
    fullScreen: "전체 화면",
    more: "더 보기",
    licences: "라이선스",
    sideways: "휴대폰을 가로로 돌려 주세요.",
    noWebGl:
      "이 게임에는 WebGL 2가 필요합니다. 브라우저의 그래픽 가속을 켜거나 다른 브라우저를 사용해 주세요.",
    tooOld: "브라우저가 너무 오래되어 게임을 실행할 수 없습니다. 브라우저를 업데이트해 주세요.",
    noDownload: "게임을 내려받지 못했습니다. 연결을 확인한 뒤 새로 고침해 주세요.",
    slowDownload: "일부 그림과 소리를 아직 받지 못했습니다. 계속 시도하고 있습니다.",
    cannotStart: "게임을 시작할 수 없습니다.",
    crashed: "게임이 멈췄습니다. 새로 고침하면 마지막 저장부터 이어서 할 수 있습니다.",
    lostGraphics: "브라우저가 게임의 그래픽을 중단했습니다. 돌아오지 않으면 새로 고침해 주세요.",
    noStorage:
      "이 브라우저에서는 게임을 저장할 수 없습니다. 플레이는 가능하지만 페이지를 떠나면 진행 상황이 사라집니다.",
    openReplay: "리플레이 열기…",
    openReplayOrPack: "리플레이나 팩 열기…",
    cannotOpen: "이 파일을 열 수 없습니다.",
    notAFile: "폴더가 아닌 리플레이나 zip 파일을 놓아 주세요.",
    tooLarge: "파일이 너무 큽니다.",
    edits: "저장한 편집 내용은 이 페이지에만 있습니다.",
    download: "내려받기",
    joinTitle: "게임 참가",
    address: "서버 주소",
    code: "참가 코드(있는 경우)",
    join: "참가",
    joining: "참가하는 중…",
    cannotJoin: "참가하지 못했습니다:",
    disconnected: "서버와의 연결이 끊어졌습니다.",
  },
  ja: {
    loading: "読み込み中",
    reload: "再読み込み",
    close: "閉じる",
    cancel: "キャンセル",
    fullScreen: "全画面",
    more: "その他",
    licences: "ライセンス",
    sideways: "スマートフォンを横向きにしてください。",
    noWebGl:
      "このゲームには WebGL 2 が必要です。ブラウザのグラフィック アクセラレーションを有効にするか、別のブラウザをお試しください。",
    tooOld: "ブラウザが古いため、ゲームを実行できません。ブラウザを更新してください。",
    noDownload: "ゲームをダウンロードできませんでした。接続を確認して、再読み込みしてください。",
    slowDownload: "一部の画像と音声がまだ届いていません。再試行を続けています。",
    cannotStart: "ゲームを開始できません。",
    crashed: "ゲームが停止しました。再読み込みすると、最後のセーブから再開できます。",
    lostGraphics: "ブラウザがゲームの描画を停止しました。戻らない場合は再読み込みしてください。",
    noStorage:
      "このブラウザではセーブできません。プレイはできますが、ページを離れると進行状況は失われます。",
    openReplay: "リプレイを開く…",
    openReplayOrPack: "リプレイまたはパックを開く…",
    cannotOpen: "このファイルは開けません。",
    notAFile: "フォルダではなく、リプレイか zip ファイルをドロップしてください。",
    tooLarge: "ファイルが大きすぎます。",
    edits: "保存した編集内容は、このページの中にしかありません。",
    download: "ダウンロード",
    joinTitle: "ゲームに参加",
    address: "サーバーのアドレス",
    code: "参加コード（ある場合）",
    join: "参加",
    joining: "参加しています…",
    cannotJoin: "参加できませんでした：",
    disconnected: "サーバーとの接続が切れました。",
  },
};

let words = en;

/** @param {Word} word */
export function say(word) {
  return words[word];
}

/**
 * Keeps an element's text in the page's language.
 * @param {HTMLElement} element
 * @param {Word} word
 */
export function setWords(element, word) {
  element.dataset.words = word;
  element.textContent = say(word);
}

/** @param {string} language such as "ko" or "ko-KR" */
export function useLanguage(language) {
  const [code] = language.split(/[-_]/);
  words = translations[code] ?? en;
  document.documentElement.lang = words === en ? "en" : code;
  for (const element of document.querySelectorAll("[data-words]")) {
    element.textContent = say(/** @type {Word} */ (element.getAttribute("data-words")));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(/** @type {Word} */ (element.getAttribute("data-label")));
    element.setAttribute("aria-label", label);
    element.setAttribute("title", label);
  }
}
