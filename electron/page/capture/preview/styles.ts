export const PREVIEW_STYLES = `
.preview { position: absolute; left: 50%; translate: -50% 0; display: flex; flex-direction: column; gap: 10px;
  width: min(820px, 100% - 16px); max-height: calc(100% - 24px); padding: 14px 16px; overflow: auto; overscroll-behavior: contain;
  font: 400 13px/1.35 system-ui, -apple-system, 'Segoe UI', sans-serif; color: #1c1d27; color-scheme: light; direction: ltr;
  background: #fff; border: 1px solid #0000001f; border-radius: 14px; box-shadow: 0 10px 40px #0005; outline: 0;
  pointer-events: auto; user-select: none; cursor: grab; }
.preview > * { flex: none; }
.preview h2 { margin: 0; font-size: 15px; font-weight: 600; }
.preview .hint { margin: 0; }
.preview label { cursor: pointer; }
.preview input[type=checkbox] { flex: none; width: 15px; height: 15px; margin: 0; accent-color: var(--tint, #3e63dd); cursor: pointer; }
.preview :is(input, textarea):focus-visible, .kind:has(:focus-visible) { outline: 2px solid #3e63dd; outline-offset: 1px; }
.preview button { background: #eef0f4; font-weight: 500; }
.preview button:hover { background: #e0e3ea; }
.preview button.primary { min-width: 96px; background: #3e63dd; color: #fff; }
.kinds { display: flex; flex-wrap: wrap; gap: 6px; }
.kind { position: relative; padding: 5px 11px; border: 1px solid #d5d8e0; border-radius: 99px; }
.kind:hover { background: #f3f5fa; }
.kind:has(:checked) { border-color: #3e63dd; background: #edf2fe; color: #2c4bb3; box-shadow: 0 0 0 1px #3e63dd; }
.kind input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: pointer; }
.content { overflow: auto; overscroll-behavior: contain; max-height: 140px; border: 1px solid #dfe2e9; border-radius: 9px; cursor: default; }
.columns { display: flex; }
.column { flex: 1 0 146px; min-width: 0; }
.column + .column { border-left: 1px solid #eceef2; }
.heading { display: flex; align-items: center; gap: 6px; padding: 5px 6px 5px 9px; background: color-mix(in srgb, var(--tint) 13%, #fff); }
.heading input[type=text] { width: 0; flex: 1; padding: 3px 6px; font: inherit; font-weight: 600; color: inherit; text-overflow: ellipsis;
  background: #ffffffc0; border: 1px solid #0000001f; border-radius: 5px; }
.cell { height: 26px; padding: 0 9px; line-height: 25px; border-top: 1px solid #eceef2; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.column.off { --tint: #8b8d98 !important; color: #80838d; }
.column.off .cell { text-decoration: line-through; }
.columns.panel { flex-direction: column; }
.panel .column { display: flex; flex: none; align-items: center; border-left: 0; }
.panel .column + .column { border-top: 1px solid #eceef2; }
.panel .heading { flex: 0 0 34%; }
.panel .cell { flex: 1; border: 0; }
.value { display: block; width: 100%; margin: 0; padding: 10px 12px; border: 0; font: inherit; font-size: 14px; color: inherit; background: none;
  field-sizing: content; resize: none; outline-offset: -2px !important; }
.tip { color: #5c5f6b; }
.tip.warning { padding: 8px 11px; border-radius: 9px; background: #ffefb8; color: #4f3422; font-weight: 500; }
.foot, .more { display: flex; align-items: center; gap: 8px; }
.foot { flex-wrap: wrap; }
.gap { flex: 1; }
`;
